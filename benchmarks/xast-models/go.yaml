# The suite's own source and sink. It measures the engine, so numbers and fields count too.
language: go
kinds:
  reaches: {title: Tainted value reaches the sink, cwe: 78, severity: high, numbers: true}
sources: [{match: __taint_src, kinds: [reaches]}]
sinks: [{match: [__taint_sink, ___taint_sink, taint_sink], at: "arg[1].**", kind: reaches}]
