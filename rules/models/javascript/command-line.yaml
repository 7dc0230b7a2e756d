language: javascript
packages: [commander, yargs, minimist, meow, inquirer, prompts]
sources:
  - {match: ["*.{argv,opts}", "commander{,.program}.args", meow, inquirer.prompt, prompts], threat: local}
  - {match: "*.action", at: "arg[1].param[*]", threat: local}
propagators:
  - {match: minimist, from: "arg[1]"}
examples:
  - |
    const { execSync } = require("child_process");
    const options = require("minimist")(process.argv.slice(2));
    execSync("make " + options.target); // flow: command
    execSync("make -j" + Number(options.jobs)); // clean
