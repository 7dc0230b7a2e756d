language: javascript
packages: [adm-zip, unzipper, unzip, unzip-stream, node-unzip-2, yauzl, jszip, node-stream-zip, tar, tar-stream, tar-fs, decompress-zip]
types:
  archive.Entry:
    - "adm-zip.getEntries()[*]"
    - "unzipper.Open.{file,buffer,url}().files[*]"
    - "jszip{,.loadAsync}.files[*]"
sources:
  - {match: "archive.Entry.{entryName,name,path}", threat: archive}
  - {match: "*.entryName", threat: archive}
  # Every streaming reader announces an entry by this event, often at the end of a `pipe`.
  - {match: "*.on", at: "arg[2].param[1].path", when: &entry {"arg[1]": "^entry$"}, threat: archive}
  - {match: "*.on", at: "arg[2].param[1].fileName", when: *entry, threat: archive}
  - {match: "*.on", at: "arg[2].param[1].name", when: *entry, threat: archive}
  - {match: "*.on", at: "arg[2].param[1].linkname", when: *entry, threat: archive}
  - {match: "jszip{,.loadAsync}.files", at: "return[key]", threat: archive}
sinks:
  - {match: ["adm-zip.{extractAllTo,addLocalFile,addLocalFolder,writeZip}", "tar-fs.{extract,pack}"], at: "arg[1]!", kind: path}
  - {match: "{unzipper,unzip,unzip-stream}.Extract", at: "arg[1].path", kind: path}
  - {match: "tar.{x,extract,c,create}", at: ["arg[1].file", "arg[1].cwd"], kind: path}
examples:
  - |
    const fs = require("fs");
    const path = require("path");
    const unzipper = require("unzipper");
    fs.createReadStream("upload.zip").pipe(unzipper.Parse()).on("entry", (entry) => {
      entry.pipe(fs.createWriteStream(path.join("out", entry.path))); // flow: path
      entry.pipe(fs.createWriteStream(path.join("out", path.basename(entry.path)))); // clean
    });
