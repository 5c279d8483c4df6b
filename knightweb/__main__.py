from knightweb.cli import main

main(prog_name="knightweb")
