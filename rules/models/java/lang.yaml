# Text, numbers, processes, reflection and threads: what every Java program can use.
language: java
types:
  java.lang.String: ["java.lang.String.{replace,replaceAll,trim,strip,substring,toLowerCase,toUpperCase,concat,format,valueOf}()"]
  java.lang.Runtime: ["java.lang.Runtime.getRuntime()"]
  java.lang.ProcessBuilder: ["java.lang.ProcessBuilder.{command,directory,redirectErrorStream,inheritIO}()"]
  java.lang.ClassLoader:
    - java.net.URLClassLoader
    - "java.lang.Class.getClassLoader()"
    - "java.lang.ClassLoader.getSystemClassLoader()"
    - "java.lang.Thread.currentThread().getContextClassLoader()"
  java.util.regex.Pattern: ["java.util.regex.Pattern.compile()"]
sources:
  - {match: "java.lang.System.{getenv,getProperty,in}", threat: local}
  - {match: "java.lang.System.console().readLine", threat: local}
entrypoints:
  - {shape: ['\[\]String'], names: [main], taints: "param[1]", threat: local}
sinks:
  # A fixed program that is no shell takes the other words as plain arguments.
  - {match: &start [java.lang.Runtime.exec, java.lang.ProcessBuilder, java.lang.ProcessBuilder.command], at: "arg[1]!", kind: command}
  - {match: *start, kind: command, confidence: medium, unless: &fixed {"arg[1][0]": constant}}
  - {match: *start, at: "arg[*]", kind: command, unless_near: '(?s)\A(?!.*"(-c|/[cC]|-Command|[\w/]*\b(ba)?sh)")'}
  - {match: *start, kind: argument, when: *fixed, unless_near: &ended '"(--|-c|/[cC]|-Command|[\w/]*\b(ba)?sh)"'}
  - {match: [java.lang.ProcessBuilder, java.lang.ProcessBuilder.command], at: "arg[2..]", kind: argument, unless_near: *ended}
  - {match: java.lang.Runtime.exec, at: "arg[2]", kind: command, confidence: medium}
  - {match: "java.lang.{System,Runtime}.{load,loadLibrary}", kind: code}
  - {match: java.net.URLClassLoader, kind: code}
  - {match: [java.lang.Class.forName, java.lang.ClassLoader.loadClass], kind: reflection}
  - {match: "*.loadClass", kind: reflection}
  - {match: ["java.lang.Class.{getMethod,getDeclaredMethod}", "*.getDeclaredMethod"], kind: reflection}
  - {match: "java.lang.{Class,ClassLoader}.{getResource,getResourceAsStream}", kind: path, confidence: medium}
  - {match: "*.getResourceAsStream", kind: path}
  - {match: "java.util.regex.Pattern.{compile,matches}", kind: regex}
  - {match: "java.lang.String.{matches,replaceAll,replaceFirst}", kind: regex}
  - {match: "java.util.logging.{Logger,Logger.getLogger()}.{info,warning,severe}", at: "arg[1]!", kind: log, confidence: low}
sanitizers:
  - {match: java.util.regex.Pattern.quote, clears: [regex]}
  - {match: java.lang.String.replaceAll, strips: "arg[1]", at: self}
  - {match: &replace "java.lang.String.{replace,replaceAll}", when: {"arg[1]": ^<$}, clears: [xss]}
  - {match: *replace, when: {"arg[1]": '^\n$'}, clears: [log, header]}
  - {match: java.net.URLEncoder.encode, clears: [xss, header, log, path, ssrf, redirect, sql, ldap, xpath, command]}
  - match: ["java.util.Base64.{getEncoder,getMimeEncoder,getUrlEncoder}().{encode,encodeToString}"]
    clears: [log, header]
  - {match: ["java.security.MessageDigest.getInstance().digest", java.security.MessageDigest.digest, "javax.crypto.{Mac,Cipher}.doFinal"], clears: all}
  - {match: ["java.util.HexFormat.of().formatHex", "java.util.UUID.{fromString,nameUUIDFromBytes}"], clears: all}
numbers:
  - "java.lang.{Integer,Long,Short,Byte,Double,Float,Boolean,Math}.*"
  - "java.lang.{Integer,Long,Short,Double,Float,Boolean,Enum}"
  - "java.math.{BigDecimal,BigInteger}"
  - "java.time.{Instant,LocalDate,LocalDateTime,LocalTime,OffsetDateTime,ZonedDateTime,Duration}.*"
  - "java.text.{SimpleDateFormat,DateFormat,NumberFormat,DecimalFormat}.{parse,format}"
  - "*.{length,size,isEmpty,isBlank,isPresent,hashCode,indexOf,lastIndexOf,compareTo,count,ordinal}"
  - "*.{hasNext,hasMoreElements,hasMoreTokens,intValue,longValue,doubleValue,booleanValue}"
  - "*.{getInt,getLong,getDouble,getBoolean,asInt,asLong,asBoolean,getAsInt,getAsLong,getIntValue}"
  - "*.{getSize,getContentLength,getStatusCode,getPort,getClass,currentTimeMillis}"
exits: [java.lang.System.exit]
propagators:
  - {match: "*.{append,write,print,println}", from: "arg[1]", to: self, text: true, template: self}
  - {match: "*.append", from: [self, "arg[1]"], text: true, template: self}
  - {match: ["java.lang.System.{out,err}.{print,println,printf,write}", "*.{trace,debug,info,warn,warning,error,severe,printStackTrace,close,flush}"]}
  - {match: "*.append", from: self, to: return}
  - {match: "*.insert", from: "arg[2]", to: [self, return], text: true}
  - {match: "*.insert", from: self, to: return}
  - {match: "java.lang.{StringBuilder,StringBuffer}.replace", from: [self, "arg[3]"], to: [self, return], text: true}
  - {match: "*.setCharAt", from: "arg[2]", to: self, text: true}
  - {match: "*.getChars", from: self, to: "arg[3]", text: true}
  - {match: "*.concat", from: [self, "arg[*]"], text: true, template: self}
  - {match: [java.lang.String.format, java.text.MessageFormat.format], from: "arg[*]", text: true, template: "arg[1]"}
  - {match: "*.formatted", from: [self, "arg[*]"], text: true, template: self}
  - {match: java.lang.String.join, from: "arg[*]", text: true}
  - {match: ["*.{replace,replaceAll,replaceFirst}", "java.lang.String.{replace,replaceFirst}"], from: [self, "arg[2]"], text: true, template: self}
  - {match: java.lang.String.replaceAll, from: [self, "arg[2]"], text: true}
  - {match: "*.{substring,subSequence,split,getBytes,toCharArray,repeat,intern,lines,group,stripLeading,stripTrailing}", from: self, text: true}
  - match:
      - "java.lang.{String,StringBuilder,StringBuffer}"
      - java.net.URLDecoder.decode
      - "java.util.Base64.{getDecoder,getUrlDecoder,getMimeDecoder}().decode"
      - "java.util.Base64.{getEncoder,getUrlEncoder,getMimeEncoder}().{encode,encodeToString}"
      - "java.{util.Arrays.toString,util.Objects.toString,text.Normalizer.normalize,nio.ByteBuffer.wrap}"
    from: "arg[1]"
    text: true
  - {match: "*.clone", from: self}
  - {match: java.lang.System.arraycopy, from: "arg[1][*]", to: "arg[3][*]"}
  - {match: "java.util.Objects.{requireNonNull,requireNonNullElse}", from: "arg[1]"}
  - {match: "*.{getProperty,getenv}", from: ["self[arg[1]]", "arg[2]"]}
  - {match: "java.lang.System.{getProperty,getenv}", from: "arg[2]"}
  - {match: java.util.regex.Pattern.matcher, from: "arg[1]", text: true}
  - {match: "*.{appendReplacement,appendTail}", from: [self, "arg[2]"], to: "arg[1]", text: true}
  - {match: "*.{getMessage,getString}", from: self, when: {"arg[1]": absent}}
guards:
  - {match: "java.lang.Character.{isLetter,isDigit,isLetterOrDigit,isAlphabetic,isJavaIdentifierPart}", clears: all}
  - {match: ["*.matches", java.lang.String.matches], at: self, pattern: "arg[1]", anchored: both}
  - {match: java.util.regex.Pattern.matches, at: "arg[2]", pattern: "arg[1]", anchored: both}
  - {match: "java.util.regex.Pattern.matcher().matches", at: "self.arg[1]", pattern: self, anchored: both}
  - {match: "java.util.regex.Pattern.matcher().find", at: "self.arg[1]", pattern: self}
  - {match: "*.contains", at: self, passes: false, when: {"arg[1]": '^\.\.$'}, clears: [path]}
  - {match: "*.indexOf", at: self, equals: -1, when: {"arg[1]": '^\.\.$'}, clears: [path]}
  - {match: "*.startsWith", at: self, after: normalized, clears: [path]}
  - {match: "*.startsWith", at: self, when: {"arg[1]": '^https?://[^/]+/'}, clears: [ssrf, redirect]}
examples:
  - |
    import java.util.regex.Pattern;
    import javax.servlet.http.HttpServletRequest;
    class Tools {
      static final Pattern WORD = Pattern.compile("[a-z]+");
      void run(HttpServletRequest request) throws Exception {
        String host = request.getParameter("host");
        Runtime.getRuntime().exec("ping " + host); // flow: command
        new ProcessBuilder("sh", "-c", "ping " + host); // flow: command
        StringBuilder line = new StringBuilder();
        line.append("ping ").append(host);
        Runtime.getRuntime().exec(line.toString()); // flow: command
        Runtime.getRuntime().exec("sleep " + Integer.parseInt(host)); // clean
        Runtime.getRuntime().exec("ping " + host.replaceAll("[^a-z0-9.]", "")); // clean
        Class.forName(host); // flow: reflection
        Pattern.compile(host); // flow: regex
        Pattern.compile(Pattern.quote(host)); // clean
        if (host.matches("[a-z.]+")) Runtime.getRuntime().exec("ping " + host); // clean
        if (WORD.matcher(host).matches()) Runtime.getRuntime().exec("ping " + host); // clean
      }
      void fetch(HttpServletRequest request) throws Exception {
        String url = request.getParameter("url");
        new ProcessBuilder("git", "clone", url); // flow: argument
        Runtime.getRuntime().exec(new String[] {"git", "clone", url}); // flow: argument
      }
    }
