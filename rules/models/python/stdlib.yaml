language: python
types:
  pathlib.Path:
    - "pathlib.{PurePath,PosixPath,WindowsPath,PurePosixPath}"
    - "pathlib.Path.{__truediv__,joinpath,resolve,absolute,expanduser,with_name,with_suffix,cwd,home}()"
    - pathlib.Path.parent
    - "anyio.Path"
  re.Pattern: ["{re,regex}.compile()"]
  urllib.request.OpenerDirector: ["urllib.request.build_opener()"]
  logging.Logger: ["logging.getLogger()"]
sources:
  - {match: [sys.argv, sys.stdin, os.environ, os.getenv, fileinput.input, getpass.getpass], threat: local}
  - {match: "argparse.ArgumentParser.{parse_args,parse_known_args}", threat: local}
  - {match: "{socket.socket,socket.create_connection,socket.socket.accept()[*]}.{recv,recvfrom,recvmsg}"}
  - {match: "cgi.{FieldStorage,parse,parse_multipart}"}
  - {match: "pathlib.Path.{read_text,read_bytes}", threat: stored, kinds: [sql, command, code, template]}
sinks:
  - {match: "os.{system,popen,popen2,popen3,popen4}", at: "arg[1,command,cmd]", kind: command}
  - {match: ["{subprocess,commands}.{getoutput,getstatusoutput}", "asyncio.create_subprocess_shell", "pexpect.{spawn,run}", pty.spawn], at: "arg[1,cmd,command]", kind: command}
  - {match: &run "subprocess.{run,call,check_call,check_output,Popen}", at: "arg[1,args]", kind: command, when: {shell: true}}
  - {match: *run, at: ["arg[1,args]!", "arg[1,args][0]", "arg[executable]"], kind: command, unless: {shell: true}}
  - {match: *run, at: "arg[1,args]", kind: command, when: {"arg[1,args][*]": "^(-c|/[cC])$"}}
  - {match: *run, at: "arg[1,args][*]", kind: argument, when: {"arg[1,args]": sequence}, unless: {"arg[1,args][*]": "^(-c|/[cC])$"}}
  - {match: ["os.{execl,execlp,execv,execve,execvp,execvpe,posix_spawn,startfile}", asyncio.create_subprocess_exec], kind: command}
  - {match: "os.{spawnl,spawnlp,spawnv,spawnve,spawnvp}", at: "arg[2]", kind: command}
  - {match: asyncio.create_subprocess_exec, at: "arg[2..]", kind: argument}
  - match:
      - "{io,codecs,gzip,bz2,lzma,os,aiofiles,tarfile,shelve,dbm}.open"
      - "os.{remove,unlink,rmdir,removedirs,mkdir,makedirs,listdir,scandir,walk,chmod,chown,truncate,chdir}"
      - "{shutil.rmtree,io.FileIO,tarfile.TarFile,tarfile.TarFile.open,gzip.GzipFile,bz2.BZ2File,lzma.LZMAFile,zipfile.ZipFile,linecache.getline,glob.glob,glob.iglob,sqlite3.connect}"
    at: "arg[1,path,file,filename,name]"
    kind: path
  - {match: "os.path.{exists,isfile,getsize}", kind: path, confidence: low}
  - match: ["os.{rename,renames,replace,link,symlink}", "shutil.{copy,copy2,copyfile,copytree,move,unpack_archive}"]
    at: ["arg[1,src]", "arg[2,dst]"]
    kind: path
  - match: "pathlib.Path.{open,read_text,read_bytes,write_text,write_bytes,unlink,rmdir,mkdir,touch,iterdir,glob,rglob,chmod,rename,replace}"
    at: self
    kind: path
  - {match: "pathlib.Path.{rename,replace,symlink_to}", kind: path}
  - {match: "pathlib.Path.{exists,is_file}", at: self, kind: path, confidence: low}
  - {match: "*.{read_text,read_bytes,write_text,write_bytes,unlink}", at: self, kind: path}
  - match:
      - "{pickle,cPickle,_pickle,dill,cloudpickle,marshal}.{load,loads}"
      - "{pickle.Unpickler,jsonpickle.decode,joblib.load,pandas.read_pickle}"
    kind: deserialization
  - {match: torch.load, kind: deserialization, unless: {weights_only: true}, confidence: medium}
  - {match: numpy.load, kind: deserialization, when: {allow_pickle: true}}
  - {match: ["code.{InteractiveInterpreter,InteractiveConsole}.{runsource,push}", "timeit.timeit", "pandas.eval", "PIL.ImageMath.{eval,unsafe_eval}", "sympy.{sympify,parse_expr}"], kind: code}
  - {match: "runpy.{run_path,run_module}", kind: code}
  - {match: [importlib.import_module, pydoc.locate, pkgutil.resolve_name], kind: reflection}
  - {match: "{re,regex}.{compile,match,fullmatch,search,sub,subn,split,findall,finditer}", at: "arg[1,pattern]", kind: regex}
  # A repeated group whose body repeats too, with nothing fixed between the turns.
  - {match: "re.{match,fullmatch,search,split,findall,finditer}", at: "arg[2,string]", kind: backtracking, when: {"arg[1]": &nested '\((\?:)?(\(?(\\?.|\[[^]]+\])\)?[*+])+(\\?.\?)?\)[*+]'}}
  - {match: "re.{sub,subn}", at: "arg[3,string]", kind: backtracking, when: {"arg[1]": *nested}}
  - {match: "re.Pattern.{match,fullmatch,search,split,findall,finditer}", kind: backtracking, when: {"self.arg[1]": *nested}}
  - {match: "re.Pattern.{sub,subn}", at: "arg[2,string]", kind: backtracking, when: {"self.arg[1]": *nested}}
  - {match: "xml.etree.{ElementTree,cElementTree}.{parse,fromstring,XML,parse.getroot}.{find,findall,findtext,iterfind}", kind: xpath, confidence: medium}
  - {match: "{http.client,httplib}.{HTTPConnection,HTTPSConnection}.{request,putrequest}", at: "arg[2,url]", kind: ssrf, confidence: low}
  - match: ["{urllib.request,urllib2,urllib,six.moves.urllib.request}.{urlopen,urlretrieve}", urllib.request.OpenerDirector.open]
    at: "arg[1,url,fullurl]"
    kind: ssrf
  - {match: ["{http.client,httplib}.{HTTPConnection,HTTPSConnection}", "{ftplib.FTP,telnetlib.Telnet,smtplib.SMTP,socket.create_connection}"], at: "arg[1,host]", kind: ssrf}
  - {match: "{logging,logging.Logger}.{info,warning,warn,error,critical,exception}", at: "arg[1]!", kind: log}
  - {match: "xml.etree.{ElementTree,cElementTree}.{parse,fromstring,XML,iterparse}", at: "arg[1,source,text]", kind: xxe, confidence: low}
  - {match: "xml.dom.{minidom,pulldom}.{parse,parseString}", kind: xxe, when: {"arg[2,parser]": absent}, confidence: low}
  - {match: "xml.dom.{minidom,pulldom}.{parse,parseString}", kind: xxe, when: {"arg[2,parser]": present}, if_in_file: &entities 'feature_external_[gp]es\W+(True|1)'}
  - {match: "xml.sax.make_parser.{parse,feed}", kind: xxe, if_in_file: *entities}
  - {match: "xml.sax.{parse,parseString}", kind: xxe, confidence: low}
propagators:
  - {match: "{os.path,posixpath,ntpath}.{join,abspath,realpath,normpath,dirname,expanduser,expandvars,relpath,normcase}", from: "arg[*]", text: true}
  - {match: "os.path.{split,splitext,splitdrive}", from: "arg[1]", to: "return[0]", text: true}
  - {match: "pathlib.{Path,PurePath,PosixPath,WindowsPath,PurePosixPath}", from: "arg[*]", text: true}
  - {match: "pathlib.Path.{__truediv__,joinpath,resolve,absolute,expanduser,with_name,with_suffix}", from: [self, "arg[*]"], text: true}
  - match:
      - "base64.{b64decode,urlsafe_b64decode,b32decode,b16decode,decodebytes,standard_b64decode}"
      - "base64.{b64encode,urlsafe_b64encode,encodebytes}"
      - "{binascii.unhexlify,binascii.a2b_base64,bytes.fromhex,codecs.decode,codecs.encode,zlib.decompress,gzip.decompress}"
      - "{urllib.parse,urllib,urlparse}.{unquote,unquote_plus,unquote_to_bytes,urlparse,urlsplit,urlunparse,urlunsplit,parse_qs,parse_qsl,urldefrag}"
      - "{html.unescape,textwrap.dedent,shlex.split,io.BytesIO,io.StringIO,os.fspath,os.fsdecode,json.dumps,pprint.pformat}"
      - "{urllib.request,urllib2}.Request"
    from: "arg[1,url,s]"
    text: true
  - {match: unicodedata.normalize, from: "arg[2]"}
  - {match: urllib.parse.urljoin, from: "arg[*]", text: true}
  - {match: ["{json,ujson,orjson,simplejson,tomllib}.{load,loads}", ast.literal_eval, "copy.{copy,deepcopy}", "dataclasses.asdict"], from: "arg[1]"}
  - {match: typing.cast, from: "arg[2]"}
  - {match: "collections.{OrderedDict,deque}", from: "arg[1]"}
  - {match: "{re,regex}.{sub,subn}", from: ["arg[2,repl]", "arg[3,string]"], text: true}
  - {match: "{re,regex}.{match,fullmatch,search,split,findall,finditer}", from: "arg[2,string]", text: true}
  - {match: "re.Pattern.{sub,subn}", from: ["arg[1]", "arg[2]"], text: true}
  - {match: "re.Pattern.{match,fullmatch,search,split,findall,finditer}", from: "arg[1]", text: true}
  - {match: "{string.Template}.{substitute,safe_substitute}", from: [self, "arg[*]"], text: true}
  - {match: "configparser.{ConfigParser,RawConfigParser}.set", from: "arg[3]", to: "self[arg[1]][arg[2]]"}
  - {match: "configparser.{ConfigParser,RawConfigParser}.get", from: "self[arg[1]][arg[2]]"}
  - {match: "queue.{Queue,SimpleQueue,LifoQueue}.get", from: "self[*]"}
  - {match: "asyncio.Queue.get", from: "self[*]"}
  - {match: "asyncio.{run,create_task,ensure_future,wait_for,shield}", from: "arg[1]"}
  - {match: "*.run_until_complete", from: "arg[1]"}
  - {match: asyncio.gather, from: "arg[*]", to: "return[*]"}
  - {match: &later ["asyncio.to_thread", "functools.partial", "*.{submit,call_soon,delay_call}"], from: "arg[2]", to: "arg[1].param[1]"}
  - {match: *later, from: "arg[3]", to: "arg[1].param[2]"}
  - {match: *later, from: "arg[4..]", to: "arg[1].param[*]"}
  - {match: *later, from: "arg[1].return"}
  - {match: "*.run_in_executor", from: "arg[3..]", to: "arg[2].param[*]"}
  - {match: "*.run_in_executor", from: "arg[2].return"}
  - {match: &thread "{threading.Thread,multiprocessing.Process}", from: "arg[args][0]", to: "arg[target].param[1]"}
  - {match: *thread, from: "arg[args][1]", to: "arg[target].param[2]"}
  - {match: *thread, from: "arg[args][2]", to: "arg[target].param[3]"}
importers: [importlib.import_module]
wrappers: ["functools.{partial,lru_cache,cache}", staticmethod, "asgiref.sync.{sync_to_async,async_to_sync}"]
sanitizers:
  - {match: "{shlex,pipes}.{quote,join}", clears: [command]}
  - {match: [html.escape, cgi.escape, "xml.sax.saxutils.{escape,quoteattr}", "bleach.{clean,linkify}", nh3.clean], clears: [xss]}
  - {match: "{re,regex}.escape", clears: [regex]}
  - {match: "{os.path,posixpath}.basename", clears: [path]}
  - {match: "pathlib.Path.{name,stem,suffix}", clears: [path]}
  - match: "{urllib.parse,urllib}.{quote,quote_plus,urlencode}"
    clears: [xss, header, log, sql, command, code, template, ldap, xpath]
  - {match: "{urllib.parse,urllib}.{quote_plus,urlencode}", clears: [path, ssrf, redirect]}
  - {match: "{re,regex}.sub", strips: "arg[1]", at: "arg[3]"}
  - {match: re.Pattern.sub, strips: self, at: "arg[2]"}
  - {match: ["uuid.{UUID,uuid3,uuid5}", "ipaddress.{ip_network,ip_interface}", "hashlib.*", "hmac.new", decimal.Decimal], clears: all}
  - {match: "ipaddress.{ip_address,IPv4Address,IPv6Address}", clears: [command, argument, sql, xss, path, code, template]}
numbers:
  - "os.path.{exists,isfile,isdir,isabs,getsize,getmtime}"
  - "{datetime.datetime,datetime.date,time}.{strptime,fromisoformat,fromtimestamp}"
  - "{math.*,os.stat,mimetypes.guess_type,mimetypes.guess_extension}"
normalizers: ["{os.path,posixpath}.{abspath,realpath,normpath}", pathlib.Path.resolve]
guards:
  - {match: "{re,regex}.fullmatch", at: "arg[2]", pattern: "arg[1]", anchored: both}
  - {match: "{re,regex}.match", at: "arg[2]", pattern: "arg[1]", anchored: start}
  - {match: "{re,regex}.search", at: "arg[2]", pattern: "arg[1]"}
  - {match: re.Pattern.fullmatch, pattern: self, anchored: both}
  - {match: re.Pattern.match, pattern: self, anchored: start}
  - {match: re.Pattern.search, pattern: self}
  - {match: "os.path.{commonpath,commonprefix}", at: "arg[1][*]", after: normalized, clears: [path], compared: true}
asserts:
  - {match: "*.relative_to", at: self, after: normalized, clears: [path]}
exits: [sys.exit, os._exit, os.abort]
examples:
  - |
    import os, re, shlex, subprocess, sys
    from pathlib import Path
    name = sys.argv[1]
    subprocess.run("ls " + name, shell=True)  # flow: command
    subprocess.run("ls " + shlex.quote(name), shell=True)  # clean
    subprocess.run(["git", "log", name])  # flow: argument
    subprocess.run(["git", "log", "--", name])  # clean
    subprocess.run(["sh", "-c", "echo " + name])  # flow: command
    (Path("/srv") / name).read_text()  # flow: path
    open(os.path.join("/srv", os.path.basename(name)))  # clean
    if re.fullmatch(r"[a-z0-9]+", name):
        os.system(name)  # clean
    re.match(r"^(\w+\s?)*$", name)  # flow: backtracking
    re.match(r"^\w+(\.\w+)*$", name)  # clean
    if re.match(r"[a-z0-9]+", name):
        os.system(name)  # flow: command

    def read(base):
        path = os.path.join(base, sys.argv[1])
        if path.startswith(base):
            open(path)  # flow: path
        if os.path.commonpath([base, os.path.realpath(path)]) == base:
            open(path)  # clean
        if not os.path.realpath(path).startswith(base):
            return
        open(path)  # clean

    def write(base):
        path = Path(base, sys.argv[1]).resolve()
        path.relative_to(base)
        path.write_text("")  # clean
