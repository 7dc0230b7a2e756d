# Script engines, expression languages and template engines.
language: java
packages: [javax.script, javax.el, jakarta.el, javax.validation, jakarta.validation, groovy, org.codehaus, bsh, ognl, org.mvel2, org.apache.commons.jexl2, org.apache.commons.jexl3, org.mozilla.javascript, org.graalvm.polyglot, org.python, freemarker, org.apache.velocity, org.thymeleaf, com.hubspot.jinjava, com.mitchellbosecke.pebble, io.pebbletemplates, com.github.jknack.handlebars, com.googlecode.aviator, com.ql.util.express]
types:
  javax.script.ScriptEngine: [javax.script.Compilable, "javax.script.ScriptEngineManager.{getEngineByName,getEngineByExtension,getEngineByMimeType}()"]
  javax.el.ExpressionFactory: [jakarta.el.ExpressionFactory, "javax.el.ExpressionFactory.newInstance()"]
  org.apache.commons.jexl3.JexlEngine: [org.apache.commons.jexl2.JexlEngine, "org.apache.commons.jexl3.JexlBuilder.create()"]
entrypoints:
  - {shape: [String|CharSequence, ConstraintValidatorContext], names: [isValid], taints: "param[1]"}
sinks:
  - match:
      - "javax.script.ScriptEngine.{eval,compile}"
      - "groovy.lang.{GroovyShell.evaluate,GroovyShell.parse,GroovyShell.run,GroovyClassLoader.parseClass}"
      - "{groovy.util.Eval.me,bsh.Interpreter.eval,org.python.util.PythonInterpreter.exec,org.python.util.PythonInterpreter.eval}"
      - "org.codehaus.janino.{ScriptEvaluator,ExpressionEvaluator,SimpleCompiler}.cook"
    kind: code
  - {match: "{org.mozilla.javascript.Context.evaluateString,org.graalvm.polyglot.Context.eval}", at: "arg[2]", kind: code}
  - match:
      - "{javax,jakarta}.el.ELProcessor.{eval,getValue,setValue}"
      - "ognl.Ognl.{getValue,setValue,parseExpression}"
      - "org.mvel2.MVEL.{eval,evalToString,evalToBoolean,compileExpression}"
      - "org.apache.commons.jexl3.JexlEngine.{createExpression,createScript}"
      - "com.googlecode.aviator.AviatorEvaluator.{execute,compile}"
      - com.ql.util.express.ExpressRunner.execute
      - "{javax,jakarta}.validation.ConstraintValidatorContext.buildConstraintViolationWithTemplate"
    kind: expression
  - {match: "javax.el.ExpressionFactory.{createValueExpression,createMethodExpression}", at: "arg[2]", kind: expression}
  - match:
      - "org.thymeleaf.{TemplateEngine,ITemplateEngine,spring5.SpringTemplateEngine,spring6.SpringTemplateEngine}.process"
      - com.hubspot.jinjava.Jinjava.render
      - "{com.mitchellbosecke,io.pebbletemplates}.pebble.PebbleEngine.getLiteralTemplate"
      - com.github.jknack.handlebars.Handlebars.compileInline
      - "groovy.text.{SimpleTemplateEngine,GStringTemplateEngine,StreamingTemplateEngine,TemplateEngine}.createTemplate"
      - "org.mvel2.templates.{TemplateRuntime.eval,TemplateCompiler.compileTemplate}"
    kind: template
  - {match: [freemarker.template.Template, freemarker.cache.StringTemplateLoader.putTemplate], at: "arg[2]", kind: template}
  - {match: "org.apache.velocity.app.{Velocity,VelocityEngine}.evaluate", at: "arg[4]", kind: template}
examples:
  - |
    import javax.script.ScriptEngineManager;
    import javax.servlet.http.HttpServletRequest;
    import org.apache.velocity.app.Velocity;
    class Formulas {
      void run(HttpServletRequest request) throws Exception {
        String text = request.getParameter("text");
        new ScriptEngineManager().getEngineByName("js").eval(text); // flow: code
        ognl.Ognl.getValue(text, null); // flow: expression
        Velocity.evaluate(null, null, "page", text); // flow: template
        Velocity.evaluate(null, null, text, "Hello $name"); // clean
      }
    }
