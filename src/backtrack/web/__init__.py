"""What `backtrack web` serves, and what the frontends' pages share. It knows no puzzle.

page     what a frontend offers: a template, and the tasks that its scripts may ask for
form     the values of a request, checked
jobs     running a task on a thread, with progress, cancelling and limits
results  comparisons and files, as the scripts take them
guards   which requests are answered, and what a page may do
app      the routes; the only code that imports Flask

The scripts are ES modules, and are served as they are.
"""
