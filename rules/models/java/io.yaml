# Files, streams, archives and serialisation in the JDK.
language: java
types:
  java.io.File:
    - "java.io.File.{getParentFile,getAbsoluteFile,getCanonicalFile,createTempFile}()"
    - "java.nio.file.Path.toFile()"
  java.nio.file.Path:
    - "java.nio.file.Paths.get()"
    - "java.nio.file.Path.{of,resolve,resolveSibling,normalize,toAbsolutePath,toRealPath,getParent,relativize}()"
    - "java.nio.file.{FileSystem,FileSystems.getDefault()}.getPath()"
    - "java.nio.file.Files.{createTempDirectory,createDirectories}()"
    - "java.io.File.toPath()"
  java.util.zip.ZipEntry:
    - java.util.jar.JarEntry
    - "java.util.{zip.ZipInputStream,jar.JarInputStream}.{getNextEntry,getNextJarEntry}()"
    - "java.util.{zip.ZipFile,jar.JarFile}.entries().{nextElement(),asIterator().next(),asIterator().forEachRemaining.param[1]}"
    - "java.util.{zip.ZipFile,jar.JarFile}.stream().{forEach,filter,map}.param[1]"
    - "java.util.{zip.ZipFile,jar.JarFile}.stream().filter().{forEach,map}.param[1]"
sources:
  - {match: java.util.zip.ZipEntry.getName, threat: archive}
  - match: ["java.nio.file.Files.{readAllLines,readString,readAllBytes,lines}", "java.io.{FileReader,FileInputStream}"]
    threat: stored
    kinds: [sql, command, code, expression, template, deserialization, xxe, path, ssrf]
sinks:
  - {match: "java.io.{FileInputStream,FileOutputStream,FileReader,FileWriter,RandomAccessFile}", kind: path}
  - {match: ["java.util.{zip.ZipFile,jar.JarFile}", "java.nio.channels.{FileChannel,AsynchronousFileChannel}.open"], kind: path}
  - {match: "java.io.File.{delete,deleteOnExit,createNewFile,list,listFiles,setExecutable,setWritable,setReadable}", at: self, kind: path}
  # Where a function also opens or changes the file, that call is the one to report.
  - {match: "java.io.File.{mkdir,mkdirs}", at: self, kind: path, confidence: medium, unless_near: &writes 'File(OutputStream|Writer)\(|Files\.(copy|write|newOutput)'}
  - match: java.io.File.exists
    at: self
    kind: path
    confidence: low
    unless_near: 'getCanonical|normalize\(|File(InputStream|OutputStream|Reader|Writer)\(|File(s|Utils)\.\w+\(|\.(delete|mkdirs?|renameTo|listFiles)\('
  - {match: java.io.File.renameTo, at: [self, "arg[1]"], kind: path}
  - match: "java.nio.file.Files.{readAllBytes,readAllLines,readString,lines,write,writeString,newInputStream,newOutputStream,newBufferedReader,newBufferedWriter,newByteChannel,newDirectoryStream,list,walk,walkFileTree,delete,deleteIfExists,createFile,setPosixFilePermissions}"
    kind: path
  - {match: "java.nio.file.Files.{createDirectory,createDirectories}", kind: path, confidence: medium, unless_near: *writes}
  - {match: "java.nio.file.Files.{move,createLink,createSymbolicLink}", at: ["arg[1]", "arg[2]"], kind: path}
  - {match: java.nio.file.Files.copy, at: "arg[2]", kind: path}
  - {match: java.nio.file.Files.copy, kind: path, when: {"arg[1]": 'java\.nio\.file\.Path'}}
  - {match: "java.io.{PrintWriter,PrintStream}", kind: path, when: {"arg[1]": 'java\.(io\.File|lang\.String)\b'}}
  - {match: ["java.io.ObjectInputStream.{readObject,readUnshared}", java.beans.XMLDecoder.readObject], at: self, kind: deserialization, unless_in_file: 'resolveClass\(|ObjectInputFilter'}
sanitizers:
  - {match: [java.io.File.getName, java.nio.file.Path.getFileName], clears: [path]}
  - {match: [java.io.File.createTempFile, "java.nio.file.Files.{createTempFile,createTempDirectory}"], clears: [path]}
normalizers:
  - "java.io.File.{getCanonicalPath,getCanonicalFile}"
  - "java.nio.file.Path.{normalize,toRealPath}"
  - "*.{getCanonicalPath,getCanonicalFile,toRealPath,normalize}"
conversions:
  - "java.io.File.{toPath,getPath,getAbsolutePath,getAbsoluteFile}"
  - "java.nio.file.Path.{toFile,toAbsolutePath}"
wrappers: ["java.io.{PrintWriter,PrintStream,BufferedWriter,OutputStreamWriter,BufferedOutputStream}"]
propagators:
  - match: [java.io.File, java.nio.file.Paths.get, java.nio.file.Path.of, "java.nio.file.{FileSystem,FileSystems.getDefault()}.getPath"]
    from: "arg[*]"
    text: true
  - {match: "java.nio.file.Path.{resolve,resolveSibling}", from: [self, "arg[1]"], text: true}
  - {match: ["java.io.File.{getParent,getParentFile,toURI}", "java.nio.file.Path.{getParent,toUri}"], from: self}
  - match:
      - "java.io.{InputStreamReader,BufferedReader,BufferedInputStream,ByteArrayInputStream,DataInputStream,ObjectInputStream,StringReader}"
      - "java.util.{Scanner,StringTokenizer,zip.GZIPInputStream}"
    from: "arg[1]"
    text: true
  - {match: "*.{readLine,readAllBytes,readUTF,toByteArray,nextLine,nextToken}", from: self, text: true}
  - {match: "*.{read,readFully,readNBytes}", from: self, to: ["arg[1]", return], text: true}
  - {match: "*.{transferTo,writeTo}", from: self, to: "arg[1]", text: true}
  - {match: "*.{writeObject,writeUTF,writeBytes}", from: "arg[1]", to: self, text: true}
  - {match: java.io.ObjectInputStream.readObject, from: self}
  - {match: "*.load", from: "arg[1]", to: [self, return], text: true}
  - {match: "java.io.{PrintWriter,PrintStream}", from: "arg[1]"}
examples:
  - |
    import java.io.*;
    import java.nio.file.*;
    import java.util.zip.*;
    class Archives {
      void extract(ZipInputStream zip, File folder) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        new FileOutputStream(new File(folder, entry.getName())); // flow: path
        new FileOutputStream(new File(folder, new File(entry.getName()).getName())); // clean
      }
      void extractInside(ZipInputStream zip, Path folder) throws IOException {
        Path target = folder.resolve(zip.getNextEntry().getName()).normalize();
        if (!target.startsWith(folder)) throw new IOException();
        Files.copy(zip, target); // clean
      }
      void extractCanonical(ZipEntry entry, File folder) throws IOException {
        File target = new File(folder, entry.getName());
        if (!target.getCanonicalPath().startsWith(folder.getCanonicalPath() + "/")) return;
        new FileOutputStream(target); // clean
      }
      void extractUnnormalised(ZipInputStream zip, Path folder) throws IOException {
        Path target = folder.resolve(zip.getNextEntry().getName());
        if (target.startsWith(folder)) Files.copy(zip, target); // flow: path
      }
      Object restore(java.net.ServerSocket server) throws Exception {
        return new ObjectInputStream(server.accept().getInputStream()).readObject(); // flow: deserialization
      }
    }
