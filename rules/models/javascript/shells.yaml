language: javascript
packages: [shelljs, execa, cross-spawn, shell-quote, shell-escape, shescape, node-cmd, sudo-prompt, ssh2, node-ssh, simple-git, open, opn, node-pty, "@actions/exec", exec-sh]
types:
  child_process.spawn: ["cross-spawn{,.sync,.spawn}", node-pty.spawn, "execa{,.execa,.sync,.execaSync}"]
sinks:
  - match: ["shelljs.exec", "execa.{shell,shellSync,command,commandSync,execaCommand,execaCommandSync}", "node-cmd.{run,runSync,get}", sudo-prompt.exec, exec-sh, "ssh2.Client.exec", "node-ssh.NodeSSH.execCommand", "@actions/exec.exec"]
    kind: command
  - {match: "shelljs.{cat,rm,cp,mv,mkdir,ls,cd,touch}", at: "arg[*]", kind: path}
  - {match: "simple-git{,.simpleGit}.{clone,fetch,pull,push,raw,listRemote}", at: "arg[*]", kind: argument}
  - {match: [open, opn], at: "arg[1]!", kind: argument, confidence: low}
sanitizers:
  - {match: [shell-quote.quote, shell-escape, "shescape{,.Shescape}.{quote,quoteAll,escape,escapeAll}"], clears: [command]}
examples:
  - |
    const shell = require("shelljs");
    const { quote } = require("shell-quote");
    module.exports = (req, res) => {
      shell.exec("git checkout " + req.body.branch); // flow: command
      shell.exec("git checkout " + quote([req.body.branch])); // clean
    };
