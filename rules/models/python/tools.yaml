# Libraries that run programs for their caller.
language: python
packages: [git, paramiko, fabric, invoke, plumbum, delegator]
types:
  git.cmd.Git: [git.Git, git.Repo.git]
sinks:
  - {match: ["{invoke,fabric.api}.{run,sudo,local}", "{fabric.Connection,invoke.Context}.{run,sudo,local}", delegator.run], at: "arg[1,command]", kind: command}
  - {match: paramiko.SSHClient.exec_command, at: "arg[1,command]", kind: command}
  - {match: git.Repo.clone_from, at: "arg[1,url]", kind: ssrf}
  - {match: git.Repo.clone_from, at: "arg[2,to_path]", kind: path}
  - {match: "git.cmd.Git.{clone,fetch,pull,ls_remote,log,diff,checkout,archive}", at: "arg[1..]", kind: argument}
examples:
  - |
    import git, paramiko
    paramiko.SSHClient().exec_command("cat " + input())  # flow: command
    git.Repo(".").git.log(input())  # flow: argument
    git.Repo(".").git.log("--", input())  # clean
