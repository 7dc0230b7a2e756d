language: python
packages: [yaml, ruamel]
sinks:
  - {match: "yaml.{load,load_all}", at: "arg[1,stream]", kind: deserialization, unless: {"arg[2,Loader]": "Safe|Base"}}
  - {match: "yaml.{unsafe_load,unsafe_load_all,full_load}", kind: deserialization}
  - {match: ruamel.yaml.YAML.load, kind: deserialization, when: {"self.arg[typ]": unsafe}}
propagators:
  - {match: "yaml.{load,load_all,safe_load,safe_load_all}", from: "arg[1,stream]"}
examples:
  - |
    import yaml
    yaml.load(input(), Loader=yaml.Loader)  # flow: deserialization
    yaml.load(input(), Loader=yaml.SafeLoader)  # clean
    yaml.safe_load(input())  # clean
