language: python
packages: [tarfile, zipfile, py7zr, rarfile]
types:
  tarfile.TarFile: ["tarfile.open()", "tarfile.TarFile.open()"]
  tarfile.TarInfo: ["tarfile.TarFile[*]", "tarfile.TarFile.getmembers()[*]", "tarfile.TarFile.{next,getmember}()"]
  zipfile.ZipFile: [rarfile.RarFile]
  zipfile.ZipInfo: ["zipfile.ZipFile.{infolist(),filelist}[*]", "zipfile.ZipFile.getinfo()"]
sources:
  - {match: ["tarfile.TarInfo.{name,linkname,path}", tarfile.TarFile.getnames], threat: archive}
  - {match: [zipfile.ZipInfo.filename, zipfile.ZipFile.namelist, py7zr.SevenZipFile.getnames], threat: archive}
propagators:
  # zipfile removes `..` from the names that it extracts, and reading an entry writes nothing.
  - {match: ["zipfile.ZipFile.{extract,extractall,read,open,getinfo}", tarfile.TarFile.extractfile], from: []}
sinks:
  - {match: tarfile.TarFile.extract, at: "arg[1,member]", kind: path, unless: {filter: data}}
settings:
  - {match: tarfile.TarFile.extractall, kind: unchecked-extraction, when: {filter: absent, "arg[2,members]": absent}}
kinds:
  unchecked-extraction:
    title: Archive extracted with no filter
    cwe: 22
    severity: medium
    threats: []
    reason: Before Python 3.14, a tar entry named with `../`, or a link, is written outside the folder.
    fix: Pass `filter="data"`.
examples:
  - |
    import os, tarfile, zipfile

    def unzip(archive, folder):
        with zipfile.ZipFile(archive) as files:
            for entry in files.infolist():
                open(os.path.join(folder, entry.filename), "wb")  # flow: path
            for name in files.namelist():
                files.extract(name, folder)  # clean

    def untar(archive, folder):
        with tarfile.open(archive) as files:
            files.extractall(folder)  # flow: unchecked-extraction
            files.extractall(folder, filter="data")  # clean
