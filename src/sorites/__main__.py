from sorites.app.cli import main

main()
