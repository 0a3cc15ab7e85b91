from .plugins import search_command as search_command
