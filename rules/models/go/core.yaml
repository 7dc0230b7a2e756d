# Text, numbers, containers and encodings in the standard library.
language: go
types:
  regexp.Regexp: ["regexp.{MustCompile,Compile}()"]
  container/list.List: ["container/list.New()"]
  bytes.Buffer: ["bytes.{NewBuffer,NewBufferString}()"]
  encoding/json.Decoder: ["encoding/{json,xml,gob}.NewDecoder()"]
sources:
  - {match: ["os.{Args,Getenv,LookupEnv,Environ,Stdin}", "flag.{Arg,Args,String}"], threat: local}
  - {match: [flag.StringVar, "fmt.{Scan,Scanln}"], at: "arg[1]", threat: local}
sinks:
  - {match: "regexp.{MustCompile,MustCompilePOSIX}", kind: regex, confidence: low}
  - {match: "log.{Print,Println}", at: "arg[*]!", kind: log, confidence: low}
  - {match: log.Printf, at: "arg[*]!", kind: log, confidence: low, unless: {"arg[1]": "%q"}}
  - {match: plugin.Open, kind: code}
  - {match: "reflect.{Value,ValueOf()}.MethodByName", kind: reflection}
sanitizers:
  - {match: regexp.QuoteMeta, clears: [regex]}
  - {match: "regexp.Regexp.{ReplaceAllString,ReplaceAllLiteralString,ReplaceAll}", strips: "self.arg[1]", at: "arg[1]"}
  - {match: [html.EscapeString, "{html,text}/template.{HTMLEscapeString,JSEscapeString,HTMLEscaper}"], clears: [xss]}
  - {match: "net/url.{QueryEscape,PathEscape,Values.Encode}", clears: [xss, ssrf, redirect, header, log, path, sql, command]}
  - {match: &replace "strings.{Replace,ReplaceAll}", when: {"arg[2]": ^<$}, clears: [xss]}
  - {match: *replace, when: {"arg[2]": '^\n$'}, clears: [log, header]}
  - {match: strconv.Quote, clears: [log, header]}
  # The JSON encoder writes `<`, `>` and `&` as escapes.
  - {match: "encoding/json.{Marshal,MarshalIndent}", clears: [xss, log, header]}
  - {match: ["encoding/hex.EncodeToString", "crypto/{md5,sha1,sha256,sha512}.{Sum,Sum224,Sum256,Sum384,Sum512}", "{hash.Hash,crypto/hmac.New(),crypto/sha256.New(),crypto/sha1.New(),crypto/md5.New()}.Sum"], clears: all}
  - {match: ["net.{ParseIP,ParseCIDR,ParseMAC}", "net/netip.{ParseAddr,ParsePrefix}"], clears: [sql, command, argument, xss, path, log, header]}
numbers:
  - "strconv.{Atoi,Itoa,ParseInt,ParseUint,ParseFloat,ParseBool,FormatInt,FormatUint,FormatFloat,FormatBool}"
  - "{strings,bytes}.{Index,IndexByte,IndexAny,IndexRune,LastIndex,Count,Compare}"
  - "{time,math}.*"
  - "github.com/{google,gofrs}/uuid.{Parse,MustParse,FromString}"
  - "*.{Len,Size,IsDir,ModTime,Unix,Int,Int64,Uint64,Bool,Float64}"
exits: [os.Exit, "log.{Fatal,Fatalf,Fatalln,Panic,Panicf,Panicln}"]
propagators:
  - {match: [fmt.Sprintf, fmt.Errorf], from: "arg[*]", text: true, template: "arg[1]"}
  - {match: ["fmt.{Sprint,Sprintln}", strings.Join], from: "arg[*]", text: true}
  - {match: "fmt.{Fprintf,Fprint,Fprintln}", from: "arg[2..]", to: "arg[1]", text: true}
  - {match: "fmt.{Sscan,Sscanf,Fscan,Fscanf}", from: "arg[1]", to: "arg[2..]", text: true}
  - {match: "strings.{Replace,ReplaceAll}", from: ["arg[1]", "arg[3]"], text: true, template: "arg[1]"}
  - {match: "strings.{Trim,TrimLeft,TrimRight,TrimPrefix,TrimSuffix,Split,SplitN,Repeat}", from: "arg[1]", text: true}
  - match:
      - "{io,io/ioutil}.{ReadAll,NopCloser}"
      - "{io.LimitReader,bufio.NewReader,bufio.NewScanner,strings.NewReader,strings.Fields}"
      - "bytes.{NewReader,NewBuffer,NewBufferString,TrimSpace}"
      - "encoding/{json,xml,gob}.NewDecoder"
      - "encoding/base64.{StdEncoding,URLEncoding,RawStdEncoding,RawURLEncoding}.DecodeString"
      - "{net/url.QueryUnescape,net/url.PathUnescape,html.UnescapeString,path.Dir,path/filepath.Dir}"
      - "github.com/tidwall/gjson.{Get,GetBytes,Parse}"
    from: "arg[1]"
    text: true
  - {match: "*.{Bytes,Text,ReadString,ReadBytes,ReadLine}", from: self, text: true}
  - {match: "strings.{Cut,CutPrefix,CutSuffix}", from: "arg[1]", text: true}
  - {match: "*.{Write,WriteString,WriteByte,WriteRune,ReadFrom}", from: "arg[1]", to: self, text: true, template: self}
  - {match: "*.{Read,ReadAt,WriteTo}", from: self, to: "arg[1]", text: true}
  - {match: "io.{Copy,CopyN,CopyBuffer,WriteString}", from: "arg[2]", to: "arg[1]", text: true}
  - {match: "io.{ReadFull,ReadAtLeast}", from: "arg[1]", to: "arg[2]", text: true}
  - {match: ["*.{Unmarshal,UnmarshalStrict,UnmarshalFromString}", "encoding/{json,xml}.Unmarshal"], from: "arg[1]", to: "arg[2]", text: true}
  - {match: ["*.Decode", encoding/json.Decoder.Decode], from: self, to: "arg[1]", text: true, when: {"arg[2]": absent}}
  - {match: "github.com/{mitchellh,go-viper}/mapstructure.{Decode,WeakDecode}", from: "arg[1]", to: "arg[2]", text: true}
  - {match: "github.com/jinzhu/copier.Copy", from: "arg[2]", to: "arg[1]"}
  - {match: "encoding/{hex,base64.StdEncoding,base64.URLEncoding}.Decode", from: "arg[2]", to: "arg[1]", text: true}
  - {match: "*.{Set,Add,Store,LoadOrStore}", from: "arg[2]", to: "self[arg[1]]", when: {"arg[2]": present}}
  - {match: "*.{Get,Load,LoadOrStore,Value}", from: "self[arg[1]]", when: {"arg[1]": present}}
  - {match: "*.{Store,Put}", from: "arg[1]", to: "self[0]", when: {"arg[2]": absent}}
  - {match: ["sync/atomic.{Value,Pointer}.Load", sync.Pool.Get], from: "self[0]"}
  - {match: sync.Map.Range, from: "self[*]", to: "arg[1].param[2]"}
  - {match: context.WithValue, from: "arg[1]"}
  - {match: context.WithValue, from: "arg[3]", to: "return[arg[2]]"}
  - {match: "container/list.List.{PushBack,PushFront,InsertBefore,InsertAfter}", from: "arg[1]", to: "self[*].Value"}
  - {match: "container/list.List.{Front,Back}", from: "self[*]"}
  - {match: ["*.{Debug,Debugf,Info,Infof,Warn,Warnf,Warningf,Printf,Println,Close}", "log/slog.*"]}
  - {match: "*.{Next,Prev}", from: self}
  - {match: ["{slices,maps}.Clone", "slices.{Compact,Delete}"], from: "arg[1]"}
  - {match: maps.Copy, from: "arg[2]", to: "arg[1]"}
  - {match: "regexp.Regexp.{FindString,FindStringSubmatch,FindAllString,FindAllStringSubmatch,Find,FindSubmatch,Split}", from: "arg[1]", text: true}
guards:
  - {match: "unicode.{IsLetter,IsDigit,IsNumber}", clears: all}
  - {match: "regexp.Regexp.{MatchString,Match}", pattern: "self.arg[1]"}
  - {match: "regexp.{MatchString,Match}", at: "arg[2]", pattern: "arg[1]"}
  - {match: ["{slices,golang.org/x/exp/slices,github.com/samber/lo}.Contains"], at: "arg[2]", when: {"arg[1]": constant}, clears: all}
  - {match: strings.EqualFold, when: {"arg[2]": constant}, clears: all}
  - {match: "strings.{Contains,ContainsAny}", passes: false, when: {"arg[2]": '^\.\.[/\\]?$'}, clears: [path]}
  - {match: strings.ContainsAny, passes: false, when: {"arg[2]": /}, clears: [path]}
  - {match: strings.HasPrefix, after: normalized, unless: {"arg[2]": '^\.\.'}, clears: [path]}
  - {match: strings.HasPrefix, after: normalized, passes: false, when: {"arg[2]": '^\.\.'}, clears: [path]}
  - {match: strings.HasPrefix, passes: false, when: {"arg[2]": '^-$'}, clears: [argument]}
  - {match: strings.HasPrefix, when: {"arg[2]": '^https?://[^/]+/'}, clears: [ssrf, redirect]}
examples:
  - |
    package main
    import ("encoding/json"; "fmt"; "net/http"; "os/exec"; "regexp"; "strconv"; "strings")
    var word = regexp.MustCompile(`^[a-z]+$`)
    func run(w http.ResponseWriter, r *http.Request) {
      var job struct{ Host string }
      json.NewDecoder(r.Body).Decode(&job)
      exec.Command("sh", "-c", fmt.Sprintf("ping %s", job.Host)) // flow: command
      var line strings.Builder
      line.WriteString(job.Host)
      exec.Command("sh", "-c", line.String()) // flow: command
      count, _ := strconv.Atoi(job.Host)
      exec.Command("sh", "-c", fmt.Sprint("sleep ", count)) // clean
      if word.MatchString(job.Host) {
        exec.Command("sh", "-c", job.Host) // clean
      }
    }
