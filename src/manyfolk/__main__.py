from manyfolk.cli import main

main()
