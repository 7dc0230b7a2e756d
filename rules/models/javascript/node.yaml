# Node's own modules, but for its HTTP server.
language: javascript
types:
  fs: [fs.promises, fs-extra, graceful-fs, mz/fs, original-fs, fs-extra.promises, node-fs]
  path: ["path.{posix,win32}", upath, pathe, path-browserify]
  child_process: [mz/child_process, child-process-promise, promisify-child-process]
  URL: [url.URL, window.URL, url-parse]
  URLSearchParams: [url.URLSearchParams]
  net.Socket: ["net.createServer.param[1]", "tls.createServer.param[1]", "dgram.createSocket()"]
sources:
  - {match: [process.argv, process.env, process.stdin, Deno.args, Bun.argv], threat: local}
  - {match: readline.createInterface.question, at: "arg[2].param[1]", threat: local}
  - {match: readline.createInterface.on, at: "arg[2].param[1]", threat: local}
  - {match: "net.Socket.{on,once}", at: "arg[2].param[1]", when: {"arg[1]": "^(data|message)$"}}
  - {match: "fs.{readdir,readdirSync}", at: "return[*]", threat: stored, kinds: [xss, command, argument, sql]}
  - {match: fs.readdir, at: "arg[-1].param[2][*]", threat: stored, kinds: [xss, command, argument, sql]}
  # Serving a file as it is stored is what a file server is for, so contents cause no XSS.
  - {match: "fs.{readFile,readFileSync}", threat: stored, kinds: &contents [sql, command, code, template, deserialization, xxe, ssrf, path]}
  - {match: fs.readFile, at: "arg[-1].param[2]", threat: stored, kinds: *contents}
sinks:
  - {match: "child_process.{exec,execSync}", kind: command}
  - {match: "child_process.{spawn,spawnSync,execFile,execFileSync,fork}", at: "arg[1]!", kind: command, confidence: medium}
  - {match: &runs "child_process.{spawn,spawnSync,execFile,execFileSync}", at: "arg[2]", kind: command, when: {"arg[3].shell": present}, unless: {"arg[3].shell": false}}
  - {match: *runs, at: "arg[2]", kind: command, when: {"arg[2][0]": "^(-c|/[cC]|-Command)$", "arg[1]": "(?i)(sh|cmd|cmd.exe|comspec|shell|powershell.exe)$"}}
  - {match: *runs, at: "arg[2]", kind: argument, unless: {"arg[3].shell": true}, confidence: medium}
  - match:
      - "fs.{readFile,writeFile,appendFile,open,opendir,readdir,unlink,rm,rmdir,mkdir,truncate,chmod,chown,readlink,utimes}{,Sync}"
      - "fs.{createReadStream,createWriteStream}"
      - "fs.{remove,emptyDir,ensureDir,ensureFile,mkdirp,mkdirs,outputFile,outputJson,readJson,readJSON,writeJson}{,Sync}"
      - "fs.{readFile,writeFile,readdir,unlink}Async"
      - "{rimraf,mkdirp,del,make-dir}{,.sync}"
      - "{rimraf.rimraf,mkdirp.mkdirp}{,Sync}"
      - "Deno.{readTextFile,readFile,writeTextFile,writeFile,open,remove}"
      - "Bun.{file,write}"
    at: "arg[1]!"
    kind: path
  - {match: "fs.{rename,copyFile,cp,copy,move,link,symlink}{,Sync}", at: ["arg[1]!", "arg[2]!"], kind: path}
  - {match: "fs.{stat,lstat}{,Sync}", at: "arg[1]!", kind: path, confidence: low}
  - {match: "vm.{runInContext,runInNewContext,runInThisContext,compileFunction,Script,SourceTextModule}", kind: code}
  - {match: worker_threads.Worker, kind: code, when: {"arg[2].eval": true}}
  - {match: v8.deserialize, kind: deserialization, confidence: low}
  - match: ["{http,https}.{get,request}", "{,window.,globalThis.}fetch", http2.connect]
    at: ["arg[1]!", "arg[1].host", "arg[1].hostname"]
    kind: ssrf
  - {match: "{net,tls}.{connect,createConnection}", at: ["arg[1].host", "arg[2]!"], kind: ssrf}
  # An object is printed with its line breaks escaped, so only text built by the caller counts.
  - {match: "console.{log,info,warn,error}", at: "arg[1]!", kind: log, when: {"arg[1]": " "}, confidence: low}
sanitizers:
  - {match: [path.basename, path.extname], clears: [path, reflection]}
  - {match: "querystring.{stringify,escape,encode}", clears: [xss, path, ssrf, redirect, header]}
  - {match: "crypto.*", clears: all}
numbers: ["fs.{exists,access}{,Sync}", "fs.pathExists{,Sync}", path.isAbsolute, "net.isIP{,v4,v6}"]
normalizers: ["path.{resolve,normalize,join,relative}", "fs.realpath{,Sync}"]
wrappers: [util.callbackify, util.deprecate, pify, thenify, "{q,Q}.nfbind"]
propagators:
  - {match: "path.{join,resolve,normalize,relative,dirname,basename,format}", from: "arg[*]", text: true}
  - {match: [path.parse, "fs.realpath{,Sync}", "querystring.{parse,decode,unescape}", "url.{parse,fileURLToPath}"], from: "arg[1]"}
  - {match: fs.realpath, from: "arg[1]", to: "arg[-1].param[2]"}
  - {match: [URL, URLSearchParams], from: "arg[1]"}
  - {match: URL, from: "arg[2]", when: {"arg[1]": constant}}
  - {match: url.resolve, from: "arg[*]", text: true}
  - {match: url.format, from: ["arg[1].host", "arg[1].hostname", "arg[1].href"], text: true}
  - {match: util.format, from: "arg[*]", template: "arg[1]"}
  - {match: "fs.{exists,access}"}
guards:
  - {match: "net.isIP{,v4,v6}", clears: [command, argument, sql, path, xss, code]}
exits: [process.exit]
examples:
  - |
    const { exec, execFile, spawn } = require("node:child_process");
    const fs = require("fs/promises");
    const path = require("path");
    require("http").createServer((req, res) => {
      const name = new URL(req.url, "http://localhost").searchParams.get("name");
      exec(`ls ${name}`); // flow: command
      execFile("git", ["log", name]); // flow: argument
      execFile("git", ["log", "--", name]); // clean
      spawn("ls", [name], { shell: true }); // flow: command
      fs.readFile(path.join("/srv", name)); // flow: path
      fs.readFile(path.join("/srv", path.basename(name))); // clean
      const full = path.resolve("/srv", name);
      if (full.startsWith("/srv/")) fs.readFile(full); // clean
      fetch(name); // flow: ssrf
      fetch(`https://example.com/users/${name}`); // clean
    });
