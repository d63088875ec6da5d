from hisaab.cli import main

main(prog_name="hisaab")
