language: python
sources:
  - {match: [input, raw_input], threat: local}
sinks:
  - {match: "{eval,exec,compile,execfile}", at: "arg[1,source]", kind: code}
  - {match: "{__import__}", at: "arg[1,name]", kind: reflection}
  - {match: "{open,file}", at: "arg[1,file]", kind: path}
  - {match: "*.{execute,executemany,executescript}", at: "arg[1,sql,query,operation,statement]!", kind: sql}
  - {match: "*.{raw,execute_sql,exec_driver_sql}", at: "arg[1]!", kind: sql}
  - {match: "*.xpath", at: "arg[1,_path]", kind: xpath}
  - {match: "*.exec_command", at: "arg[1,command]", kind: command}
numbers:
  - "{int,long,float,complex,bool,len,hash,id,ord,round,abs,sum,range,xrange,divmod,hex,oct,bin}"
  - "{isinstance,issubclass,hasattr,callable,any,all,type,print}"
  - "*.{count,index,find,rfind,rindex,startswith,endswith,__contains__,exists,is_valid,has_key}"
  - "*.{isdigit,isdecimal,isnumeric,isalpha,isalnum,isidentifier,isspace,islower,isupper}"
  - "*.{hexdigest,digest,hex,isoformat,total_seconds,timestamp,fileno,tell}"
  - "*.{pk,status_code,content_length}"
propagators:
  - {match: "{str,repr,ascii,bytes,bytearray,unicode,format,chr}", from: "arg[1]", text: true}
  - match: >-
      *.{strip,lstrip,rstrip,lower,upper,title,capitalize,casefold,swapcase,encode,decode,center,ljust,rjust,zfill,expandtabs,removeprefix,removesuffix,translate,__str__}
    from: self
    text: true
  - {match: "*.{split,rsplit,splitlines,partition,rpartition}", from: self, to: "return[*]", text: true}
  - {match: "*.replace", from: [self, "arg[2]"], text: true}
  - {match: "*.{format,format_map,__mod__}", from: [self, "arg[*]"], template: self}
  - {match: "*.join", from: [self, "arg[1]"], text: true}
  - {match: "*.__truediv__", from: [self, "arg[1]"], text: true}
  - {match: "*.{read,readline,getvalue,group,text,json}", from: self}
  - {match: "*.{readlines,groups,groupdict}", from: self, to: "return[*]"}
  - {match: "*.{write,writelines}", from: "arg[1]", to: self, text: true}
  - match: "{Exception,BaseException,ValueError,RuntimeError,KeyError,TypeError,IOError,OSError}"
    from: "arg[*]"
    to: "return.args[*]"
  # Containers.
  - {match: "{list,tuple}", from: "arg[1]"}
  - {match: "{set,frozenset,sorted,reversed,iter,aiter}", from: "arg[1][item]", to: "return[*]"}
  - {match: "{next,anext,min,max}", from: ["arg[1][item]", "arg[2..]"]}
  - {match: enumerate, from: "arg[1][item]", to: "return[*][1]"}
  - {match: zip, from: "arg[1][item]", to: "return[*][0]"}
  - {match: zip, from: "arg[2][item]", to: "return[*][1]"}
  - {match: zip, from: "arg[3..][item]", to: "return[*][*]"}
  - {match: "{map,filter}", from: "arg[2..][item]", to: "arg[1].param[*]"}
  - {match: map, from: "arg[1].return", to: "return[*]"}
  - {match: "{map,filter}", from: "arg[2..][item]", to: "return[*]", unless: {"arg[1]": "^(int|float|bool|len)$"}}
  - {match: vars, from: "arg[1]"}
  - {match: "*.{get,getlist,getall,getone,getfirst}", from: ["self[arg[1]]", "arg[2,default]"]}
  - {match: "*.{pop,popleft,get_nowait}", from: "self[*]", when: {"arg[1]": absent}}
  - {match: "*.pop", from: ["self[arg[1]]", "arg[2]"], when: {"arg[1]": present}}
  - {match: "*.popitem", from: "self[*]", to: "return[1]"}
  - {match: "*.setdefault", from: ["self[arg[1]]", "arg[2]"]}
  - {match: "*.setdefault", from: "arg[2]", to: "self[arg[1]]"}
  - {match: "*.{copy,to_dict,dict,model_dump,_asdict}", from: self}
  - {match: "*.{keys,iterkeys}", from: "self[key]", to: "return[*]"}
  - {match: "*.{values,itervalues}", from: "self[*]", to: "return[*]"}
  - {match: "*.{items,iteritems,lists}", from: "self[key]", to: "return[*][0]"}
  - {match: "*.{items,iteritems,lists}", from: "self[*]", to: "return[*][1]"}
  - {match: "*.append", from: "arg[1]", to: "self[end]"}
  - {match: "*.{add,appendleft,put,put_nowait}", from: "arg[1]", to: "self[*]"}
  - {match: "*.insert", from: "arg[2]", to: "self[*]"}
  - {match: "*.extend", from: "arg[1][item]", to: "self[*]"}
  - {match: "*.update", from: "arg[1]", to: self}
  - {match: "*.{union,intersection,difference}", from: [self, "arg[*]"]}
  # A look-up gives what is stored, whatever it was asked for.
  - match: "*.{filter,filter_by,exclude,first,last,all,get_or_404,first_or_404,get_or_create,order_by,find_one,query}"
    from: self
sequences:
  - {match: list, does: new}
  - {match: "*.pop", does: remove}
  - {match: "*.popleft", does: remove_first}
  - {match: "*.{insert,remove,sort,reverse}", does: reorder}
  - {match: "*.clear", does: clear}
sanitizers:
  - {match: "*.replace", strips: "arg[1]", at: self, unless: {"arg[3]": present}}
guards:
  - {match: "*.{isdigit,isdecimal,isnumeric,isalpha,isalnum,isidentifier}", at: self, clears: all}
  - {match: isinstance, at: "arg[1]", when: {"arg[2]": "^(int|float|bool)$"}, clears: all}
  - {match: isinstance, at: "arg[1]", when: {"arg[2]": "^str$"}, clears: [nosql]}
  - {match: "*.__contains__", at: self, when: {"arg[1]": '^(\.\.[/\\]?|/)$'}, passes: false, clears: [path]}
  - {match: "*.__contains__", at: self, when: {"arg[1]": "^['\"]$"}, passes: false, clears: [xpath, sql]}
  - {match: "*.startswith", at: self, after: normalized, clears: [path]}
  - {match: "*.startswith", at: self, when: {"arg[1]": '^\.\.'}, passes: false, after: normalized, clears: [path]}
  - {match: "*.startswith", at: self, when: {"arg[1]": "^https?://[^/]+/"}, clears: [ssrf, redirect]}
  - {match: "*.startswith", at: self, when: {"arg[1]": "^-$"}, passes: false, clears: [argument]}
  - {match: "*.is_relative_to", at: self, after: normalized, clears: [path]}
  - {match: "*.get", at: "arg[1]", when: {self: constant}, clears: all}
normalizers: ["*.resolve"]
exits: ["{exit,quit}"]
examples:
  - |
    name = input()
    eval(name)  # flow: code
    eval(str(int(name)))  # clean
    names = ["fixed", name]
    open(names[0])  # clean
    open(names[1])  # flow: path
    options = {"sort": name.strip(), "page": "1"}
    cursor.execute("SELECT 1 ORDER BY {}".format(options.get("sort")))  # flow: sql
    cursor.execute("SELECT 1 LIMIT " + options.get("page"))  # clean
    cursor.execute("SELECT ?", (name,))  # clean
    if name.isdigit():
        exec(name)  # clean
