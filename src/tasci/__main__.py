from tasci.cli import main

main()
