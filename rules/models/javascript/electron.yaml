language: javascript
packages: [electron]
sources:
  - {match: "electron.ipcMain.{on,once,handle}", at: "arg[2].param[2]"}
sinks:
  - {match: "electron.shell.{openExternal,openPath}", at: "arg[1]!", kind: argument}
  - {match: "*.executeJavaScript", kind: code}
  - {match: "*.loadURL", at: "arg[1]!", kind: redirect}
examples:
  - |
    const { ipcMain, shell } = require("electron");
    ipcMain.handle("open", (event, url) => shell.openExternal(url)); // flow: argument
    ipcMain.handle("help", (event, page) => shell.openExternal("https://example.com/" + page)); // clean
