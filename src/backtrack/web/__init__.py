"""What `backtrack web` serves, and what the frontends' pages share. It knows no puzzle.

page     what a frontend offers: a template, the tasks that its scripts may ask for, and their results
form     the values of a request, checked
flags    the library's messages, with a page's controls in place of the command's flags
jobs     running a task on a thread, with progress, cancelling and limits
guards   which requests are answered, and what a page may do
app      the routes; the only code that imports Flask

The scripts are ES modules, and are served as they are.

frame    tabs, the address and undo                 server   asking for a task, with progress and Cancel
game     one game, with its history of `moves`      results  files, counts, tables and the player
store    links, and the browser's storage           recent   the list of saved games
forms    keeping their values, and pasting
"""
