# Apache Commons, Guava, Hutool and the archive libraries.
language: java
packages: [org.apache.commons, org.apache.tools, com.google.common, cn.hutool, net.lingala.zip4j, com.github.junrar, com.jcraft.jsch]
types:
  org.apache.commons.compress.archivers.ArchiveEntry:
    - "org.apache.commons.compress.archivers.{zip.ZipArchiveEntry,tar.TarArchiveEntry,jar.JarArchiveEntry,sevenz.SevenZArchiveEntry,cpio.CpioArchiveEntry,ar.ArArchiveEntry}"
    - "org.apache.commons.compress.archivers.{ArchiveInputStream,zip.ZipArchiveInputStream,tar.TarArchiveInputStream}.{getNextEntry,getNextZipEntry,getNextTarEntry}()"
    - "org.apache.commons.compress.archivers.{zip.ZipFile.getEntries().nextElement,sevenz.SevenZFile.getNextEntry}()"
    - "org.apache.tools.{zip.ZipEntry,tar.TarEntry}"
  org.apache.commons.lang3.StringUtils: [org.apache.commons.lang.StringUtils]
  org.apache.commons.text.StringEscapeUtils: ["org.apache.commons.{lang,lang3}.StringEscapeUtils"]
sources:
  - {match: "org.apache.commons.compress.archivers.ArchiveEntry.{getName,getLinkName}", threat: archive}
  - {match: "{net.lingala.zip4j.model,com.github.junrar.rarfile}.{FileHeader,LocalFileHeader}.{getFileName,getFileNameString,getFileNameW}", threat: archive}
  - {match: "org.apache.commons.{fileupload,fileupload2.core}.{FileItem,FileItemStream,disk.DiskFileItem}.{getName,getString,getInputStream,openStream,get}"}
  - {match: "org.apache.commons.cli.CommandLine.{getOptionValue,getOptionValues,getArgs}", threat: local}
sinks:
  - match:
      - "org.apache.commons.io.FileUtils.{readFileToString,readFileToByteArray,readLines,lineIterator,openInputStream,openOutputStream,write,writeStringToFile,writeByteArrayToFile,writeLines,touch,forceDelete,deleteQuietly,deleteDirectory,cleanDirectory,forceMkdir,listFiles}"
      - "com.google.common.io.Files.{toByteArray,toString,readLines,asByteSource,asCharSource,asByteSink,asCharSink,newReader,newWriter,touch}"
      - "cn.hutool.core.io.FileUtil.{readBytes,readString,readUtf8String,getInputStream,getOutputStream,del,touch}"
      - "org.apache.commons.{fileupload,fileupload2.core}.FileItem.write"
    kind: path
  - match: ["org.apache.commons.io.FileUtils.{copyFile,copyDirectory,copyFileToDirectory,moveFile,moveDirectory,moveFileToDirectory}", "com.google.common.io.Files.{copy,move}"]
    at: ["arg[1]", "arg[2]"]
    kind: path
  - {match: ["org.apache.commons.io.FileUtils.{copyInputStreamToFile,copyToFile,copyURLToFile}", com.google.common.io.Files.write], at: "arg[2]", kind: path}
  - {match: org.apache.commons.io.FileUtils.copyURLToFile, kind: ssrf}
  - {match: [org.apache.commons.exec.CommandLine, org.apache.commons.exec.CommandLine.parse, com.jcraft.jsch.ChannelExec.setCommand, "cn.hutool.core.util.RuntimeUtil.{exec,execForStr}"], kind: command}
  - {match: "org.apache.commons.exec.CommandLine.{addArgument,addArguments}", kind: argument}
  - {match: "org.apache.commons.{lang,lang3}.SerializationUtils.deserialize", kind: deserialization}
  - {match: "org.apache.commons.{lang,lang3}.ClassUtils.getClass", at: "arg[-1]", kind: reflection}
  - {match: "org.apache.commons.text.StringSubstitutor.createInterpolator().replace", kind: expression}
  - {match: org.apache.commons.beanutils.BeanUtils.populate, at: "arg[2]", kind: mass-assignment}
sanitizers:
  - match:
      - "org.apache.commons.text.StringEscapeUtils.{escapeHtml,escapeHtml3,escapeHtml4,escapeXml,escapeXml10,escapeXml11,escapeEcmaScript,escapeJavaScript}"
      - "com.google.common.{html.HtmlEscapers.htmlEscaper,xml.XmlEscapers.xmlAttributeEscaper}().escape"
      - "cn.hutool.http.HtmlUtil.{escape,filter}"
    clears: [xss]
  - {match: org.apache.commons.text.StringEscapeUtils.escapeSql, clears: [sql]}
  - {match: "org.apache.commons.text.StringEscapeUtils.{escapeJava,escapeJson}", clears: [log, header]}
  - {match: org.apache.commons.text.StringEscapeUtils.escapeXSI, clears: [command]}
  - {match: ["org.apache.commons.io.FilenameUtils.{getName,getBaseName,getExtension}", "com.google.common.io.Files.{getFileExtension,getNameWithoutExtension}"], clears: [path]}
  - {match: ["org.apache.commons.codec.digest.DigestUtils.*", "com.google.common.hash.Hashing.{sha256,sha512,sha1,md5}().{hashString,hashBytes}"], clears: all}
numbers: ["org.apache.commons.{lang,lang3}.math.NumberUtils.*"]
normalizers: ["org.apache.commons.io.FilenameUtils.{normalize,normalizeNoEndSeparator}", com.google.common.io.Files.simplifyPath]
propagators:
  - match:
      - "org.apache.commons.lang3.StringUtils.{replace,replaceAll,split,substring,repeat,remove,join,trim,trimToEmpty,trimToNull,strip,defaultString,defaultIfBlank,defaultIfEmpty,substringBefore,substringAfter,substringBeforeLast,substringAfterLast,substringBetween,removeStart,removeEnd}"
      - "org.apache.commons.io.{IOUtils.toString,IOUtils.toByteArray,IOUtils.toInputStream,FilenameUtils.concat,FileUtils.getFile}"
      - "org.apache.commons.codec.binary.Base64.{decodeBase64,encodeBase64,encodeBase64String}"
      - "com.google.common.base.{Joiner.on().join,Splitter.on().split,Strings.nullToEmpty}"
      - "cn.hutool.core.util.StrUtil.{format,replace,split,join}"
    from: "arg[*]"
    text: true
  - {match: ["org.apache.commons.io.IOUtils.{copy,copyLarge,read,readFully,write}", "com.google.common.io.{ByteStreams,CharStreams}.copy"], from: "arg[1]", to: "arg[2]", text: true}
  - {match: com.google.common.base.Preconditions.checkNotNull, from: "arg[1]"}
  - {match: ["com.google.common.collect.{Lists.newArrayList,Sets.newHashSet,ImmutableList.of,ImmutableSet.of}"], from: "arg[*]", to: "return[*]"}
guards:
  - {match: "org.apache.commons.lang3.StringUtils.{isNumeric,isAlpha,isAlphanumeric}", clears: all}
  - {match: "org.apache.commons.lang3.StringUtils.{equalsIgnoreCase,equalsAny,equalsAnyIgnoreCase}", when: {"arg[2]": constant}, clears: all}
  - {match: "*.{contains,containsAny}", passes: false, when: {"arg[2]": '^\.\.$'}, clears: [path]}
  - {match: "org.apache.commons.{lang,lang3}.ArrayUtils.contains", at: "arg[2]", when: {"arg[1]": constant}, clears: all}
  - {match: org.apache.commons.io.FileUtils.directoryContains, at: "arg[2]", clears: [path]}
examples:
  - |
    import java.io.File;
    import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
    import org.apache.commons.io.*;
    class Archives {
      void extract(TarArchiveInputStream tar, File folder) throws Exception {
        String name = tar.getNextEntry().getName();
        FileUtils.copyInputStreamToFile(tar, new File(folder, name)); // flow: path
        FileUtils.copyInputStreamToFile(tar, new File(folder, FilenameUtils.getName(name))); // clean
      }
    }
