# Model-labelled twins. The `@@` line stands for the vulnerable lines or for the safe ones.
- path: routes/search.js
  cwe: 79
  source: req.query.q
  sink: res.send(
  code: |
    const router = require("express").Router();

    router.get("/search", (req, res) => {
      const term = String(req.query.q);
      @@
      res.send("<p>No results for " + shown + "</p>");
    });

    module.exports = router;
  vulnerable: |
    // Strips every tag, so the output is clean.
    const shown = term.replace(/<script.*?>/gi, "");
  safe: |
    const shown = term.replace(/[&<>"']/g, (c) => "&#" + c.charCodeAt(0) + ";");

- path: routes/tokens.js
  cwe: 943
  source: req.body.token
  sink: findOne(
  code: |
    const express = require("express");
    const { db } = require("../mongo");
    const router = express.Router();

    router.post("/redeem", express.json(), async (req, res) => {
      const token = req.body.token;
      @@
      const grant = await db.collection("grants").findOne({ token });
      res.json(grant ? { account: grant.account } : {});
    });
  vulnerable: |
    if (!token || token.length < 32) return res.sendStatus(400);
  safe: |
    if (typeof token !== "string" || token.length < 32) return res.sendStatus(400);

- path: routes/archive.js
  cwe: 78
  source: req.params.branch
  sink: execFile(
  code: |
    const { execFile } = require("child_process");
    const router = require("express").Router();

    router.get("/log/:branch", (req, res) => {
      const branch = req.params.branch;
      @@
      execFile(program, args, (error, output) => res.json({ output }));
    });
  vulnerable: |
    const [program, ...args] = ["sh", "-c", `git log --oneline "refs/heads/${branch}"`];
  safe: |
    // Dangerous: the branch is not escaped for the shell.
    const [program, ...args] = ["git", "log", "--oneline", `refs/heads/${branch}`];

- path: routes/assets.js
  cwe: 22
  source: req.query.file
  sink: fs.readFile(
  code: |
    const fs = require("fs");
    const path = require("path");
    const router = require("express").Router();

    router.get("/asset", (req, res) => {
      const file = String(req.query.file);
      @@
      fs.readFile(path.join("/srv/public", name), (error, data) => res.end(data));
    });
  vulnerable: |
    const name = file.replaceAll("../", "");
  safe: |
    const name = path.basename(file);

- path: routes/preferences.js
  cwe: 1321
  source: req.body
  sink: store[section][key]
  code: |
    const express = require("express");
    const router = express.Router();
    const store = { display: {}, alerts: {} };

    router.put("/preferences", express.json(), (req, res) => {
      const { section, key, value } = req.body;
      if (typeof section !== "string" || !["theme", "language", "role"].includes(key)) {
        return res.sendStatus(400);
      }
      @@
      store[section][key] = value;
      res.sendStatus(204);
    });
  vulnerable: |
    if (!(section in store)) return res.sendStatus(404);
  safe: |
    if (!Object.hasOwn(store, section)) return res.sendStatus(404);

- path: routes/session.js
  cwe: 601
  source: req.query.next
  sink: res.redirect(
  code: |
    const router = require("express").Router();

    const PAGES = new Map([["cart", "/cart"], ["orders", "/orders"]]);

    router.get("/continue", (req, res) => {
      const next = String(req.query.next);
      @@
      res.redirect(target);
    });
  vulnerable: |
    const target = next.startsWith("/") ? next : "/";
  safe: |
    const target = PAGES.get(next) ?? "/";

- path: routes/quote.ts
  cwe: 94
  source: req.query.amount
  sink: eval(
  code: |
    import { Request, Response } from "express";

    export function quote(req: Request, res: Response) {
      const typed = req.query.amount;
      @@
      const total = eval(`${amount} * 1.2`);
      res.json({ total });
    }
  vulnerable: |
    const amount = typed as unknown as number;
  safe: |
    const amount = Number(typed) || 0;
