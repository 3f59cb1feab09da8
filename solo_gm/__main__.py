from solo_gm.cli.app import main

main()
