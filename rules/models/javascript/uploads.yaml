language: javascript
packages: [multer, busboy, formidable, multiparty, raw-body, co-body, qs, parseurl]
types:
  formidable.Form: ["formidable{,.formidable,.IncomingForm}()", multiparty.Form]
sources:
  - {match: formidable.Form.parse, at: "arg[2].param[2]"}
  - {match: formidable.Form.parse, at: "arg[2].param[3][*].originalFilename"}
  - {match: formidable.Form.parse, at: "arg[2].param[3][*].name"}
  - {match: busboy.on, at: "arg[2].param[*]", when: {"arg[1]": "^(file|field)$"}}
  - {match: [raw-body, "co-body{,.json,.form,.text}", "parseurl{,.original}"]}
entrypoints:
  - {call: multer.diskStorage, handler: "arg[1][*]", params: [http.IncomingMessage, http.Upload]}
propagators:
  - {match: qs.parse, from: "arg[1]"}
sanitizers:
  - {match: qs.stringify, clears: [xss, path, ssrf, redirect, header]}
examples:
  - |
    const fs = require("fs");
    const parser = require("busboy")({});
    parser.on("file", (field, stream, info) => {
      stream.pipe(fs.createWriteStream("/srv/" + info.filename)); // flow: path
      stream.pipe(fs.createWriteStream("/srv/upload")); // clean
    });
