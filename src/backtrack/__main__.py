from backtrack.cli.main import main

main()
