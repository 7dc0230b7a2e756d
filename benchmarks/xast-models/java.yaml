# The suite's sources are Spring's handler parameters, which the bundled models know. It measures
# the engine, so numbers and fields count too. Many cases share the suite's helpers as their sink.
language: java
kinds:
  reaches: {title: Tainted value reaches the sink, cwe: 78, severity: high, numbers: true}
sinks:
  - match:
      - java.lang.Runtime.exec
      - cn.hutool.http.HttpRequest.post
      - "{SinkUtil.sink,CmdUtil.run,HttpUtil.doGet,SSRFShowManageImpl.selfAnonymousFacade}"
    at: "arg[1].**"
    kind: reaches
