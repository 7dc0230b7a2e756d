language: python
packages: [click, typer]
entrypoints:
  - {decorator: ["click.{command,argument,option}", typer.Typer.command], taints: "param[*]", threat: local}
examples:
  - |
    import click, os

    @click.command()
    def ping(host, count: int):
        os.system(f"sleep {count}")  # clean
        os.system(f"ping {host}")  # flow: command
