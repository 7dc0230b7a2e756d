# Browsers that a server drives. A page is usually passed around, so calls also match by name.
language: javascript
packages: [puppeteer, puppeteer-core, playwright, playwright-core, chrome-remote-interface, phantom, nightmare, selenium-webdriver, html-pdf, wkhtmltopdf]
sinks:
  - {match: "*.goto", at: "arg[1]!", kind: ssrf}
  - {match: "*.navigate", at: "arg[1].url", kind: ssrf}
  - {match: ["selenium-webdriver.Builder.forBrowser.build.get", "phantom.create.createPage.open", wkhtmltopdf], at: "arg[1]!", kind: ssrf}
  - {match: ["*.setContent", html-pdf.create], at: "arg[1]!", kind: xss}
  - {match: "*.{evaluate,evaluateHandle}", at: ["arg[1]!", "arg[1].expression"], kind: code}
examples:
  - |
    const puppeteer = require("puppeteer");
    module.exports = async (req, res) => {
      const page = await (await puppeteer.launch()).newPage();
      await page.goto(req.query.url); // flow: ssrf
      await page.evaluate((text) => document.title.includes(text), req.query.text); // clean
    };
