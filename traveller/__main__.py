from traveller.cli import main

main(prog_name="traveller")
