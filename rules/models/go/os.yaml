# Files, archives and processes.
language: go
types:
  archive/zip.Reader: [archive/zip.ReadCloser, "archive/zip.{OpenReader,NewReader}()", archive/zip.Reader.Reader]
  archive/zip.File: ["archive/zip.Reader.File[*]", archive/zip.File.FileHeader]
  archive/tar.Reader: ["archive/tar.NewReader()"]
  archive/tar.Header: ["archive/tar.Reader.Next()"]
  golang.org/x/crypto/ssh.Session: ["golang.org/x/crypto/ssh.{Client,Dial()}.NewSession()"]
sources:
  - {match: [archive/zip.File.Name, "archive/tar.Header.{Name,Linkname}"], threat: archive}
  - {match: "github.com/{mholt/archiver.File.NameInArchive,mholt/archives.FileInfo.NameInArchive,nwaples/rardecode.FileHeader.Name,bodgit/sevenzip.File.Name,cavaliergopher/cpio.Header.Name}", threat: archive}
  - {match: "{os,io/ioutil}.ReadFile", threat: stored, kinds: [sql, command, code, template, path, ssrf]}
sinks:
  - match:
      - "os.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Chmod,Chown,Truncate,Chdir,DirFS}"
      - "io/ioutil.{ReadFile,WriteFile,ReadDir}"
      - "path/filepath.{Walk,WalkDir,Glob}"
      - archive/zip.OpenReader
      - "{html,text}/template.ParseFiles"
    kind: path
  - {match: "os.{Mkdir,MkdirAll}", kind: path, confidence: medium, unless_near: '\.(Create|OpenFile|WriteFile)\('}
  - {match: "os.{Rename,Link,Symlink}", at: ["arg[1]", "arg[2]"], kind: path}
  - {match: [os/exec.Command, os.StartProcess, "syscall.{Exec,ForkExec}", "golang.org/x/crypto/ssh.Session.{Run,Start,Output,CombinedOutput}"], kind: command}
  - {match: "os/exec.{Cmd,Command(),CommandContext()}.Args", at: value, kind: argument}
  - {match: os/exec.CommandContext, at: "arg[2]", kind: command}
  # A fixed program that is no shell or interpreter takes the other words as plain arguments.
  - match: [os/exec.Command, "syscall.{Exec,ForkExec}", os.StartProcess]
    at: "arg[2..]"
    kind: command
    when:
      "arg[1]": &shell '(^|[/\\])((ba|z|k|da|a|c)?sh|cmd|powershell|pwsh|python[\d.]*|perl|ruby|node|php|env|sudo|su|ssh)(\.exe)?$'
  - {match: os/exec.Command, at: "arg[2..]", kind: argument, unless: {"arg[1]": *shell}, unless_near: &ended '"(--|-c)"'}
  - {match: os/exec.Command, at: "arg[3..]", kind: command, when: {"arg[2]": &script '^(-c|/[cC])$'}, unless: {"arg[1]": ^git$}}
  - {match: os/exec.CommandContext, at: "arg[4..]", kind: command, when: {"arg[3]": *script}, unless: {"arg[2]": ^git$}}
  - {match: os/exec.CommandContext, at: "arg[3..]", kind: command, when: {"arg[2]": *shell}}
  - {match: os/exec.CommandContext, at: "arg[3..]", kind: argument, unless: {"arg[2]": *shell}, unless_near: *ended}
sanitizers:
  - {match: ["{path,path/filepath}.{Base,Ext}", "github.com/cyphar/filepath-securejoin.SecureJoin", "archive/{zip.File,tar.Header}.FileInfo"], clears: [path]}
  # Cleaning a rooted path drops every `..`.
  - {match: "{path,path/filepath}.{Clean,Join}", when: {"arg[1]": '^/(\x00|$)'}, clears: [path]}
  - {match: ["{os.CreateTemp,os.MkdirTemp,io/ioutil.TempFile,io/ioutil.TempDir}"], clears: [path]}
  - {match: "{github.com/alessio/shellescape,al.essio.dev/pkg/shellescape,github.com/kballard/go-shellquote}.{Quote,QuoteCommand,Join}", clears: [command]}
normalizers: ["{path,path/filepath}.{Clean,Join}", "path/filepath.{Abs,EvalSymlinks,Rel}"]
conversions: ["path/filepath.{ToSlash,FromSlash}"]
propagators:
  - {match: "{path,path/filepath}.Join", from: "arg[*]", text: true, template: "arg[1]"}
  - {match: "os.{Stat,Lstat}"}
guards:
  - {match: [path/filepath.IsLocal, io/fs.ValidPath], clears: [path]}
examples:
  - |
    package main
    import ("archive/tar"; "archive/zip"; "os"; "path/filepath"; "strings")
    func unzip(path, folder string) {
      archive, _ := zip.OpenReader(path)
      for _, entry := range archive.File {
        target := filepath.Join(folder, entry.Name)
        os.Create(target) // flow: path
        if !strings.HasPrefix(target, filepath.Clean(folder)+"/") {
          continue
        }
        os.Create(target) // clean
      }
    }
    func untar(archive *tar.Reader, folder string) {
      header, _ := archive.Next()
      os.Create(folder + "/" + header.Name) // flow: path
      os.Create(filepath.Join(folder, filepath.Base(header.Name))) // clean
      os.Create(filepath.Join(folder, filepath.Clean("/"+header.Name))) // clean
    }
  - |
    package main
    import ("net/http"; "os/exec")
    func clone(w http.ResponseWriter, r *http.Request) {
      url := r.FormValue("url")
      exec.Command("/bin/bash", "-c", "git clone "+url) // flow: command
      exec.Command("git", "clone", "--", url) // clean
    }
    func fetch(w http.ResponseWriter, r *http.Request) {
      exec.Command("git", "fetch", r.FormValue("remote")) // flow: argument
    }
