# Jackson, Gson and the deserialisers that can construct any class.
language: java
packages: [com.fasterxml.jackson, com.google.gson, org.yaml.snakeyaml, com.thoughtworks.xstream, com.esotericsoftware, com.alibaba.fastjson, com.caucho.hessian, com.cedarsoftware.util.io, org.ho.yaml, org.json]
types:
  com.fasterxml.jackson.databind.ObjectMapper: [com.fasterxml.jackson.databind.json.JsonMapper, com.fasterxml.jackson.dataformat.xml.XmlMapper]
sinks:
  - {match: "org.yaml.snakeyaml.Yaml.{load,loadAll,loadAs}", kind: deserialization, confidence: medium, unless_in_file: SafeConstructor}
  - {match: "org.yaml.snakeyaml.Yaml.{load,loadAll,loadAs}", kind: deserialization, confidence: medium, unless_near: '(?s)\A(?!.*new Yaml\(\))'}
  - {match: "com.thoughtworks.xstream.XStream.{fromXML,unmarshal}", kind: deserialization, unless_in_file: 'allowTypes|NoTypePermission|setupDefaultSecurity'}
  - {match: "com.esotericsoftware.kryo.Kryo.readClassAndObject", kind: deserialization, unless_in_file: 'setRegistrationRequired\(true'}
  - {match: "com.alibaba.fastjson.{JSON,JSONObject}.{parse,parseObject}", kind: deserialization, confidence: low, when: {"arg[2]": absent}, unless_in_file: 'setSafeMode\(true'}
  - {match: ["com.caucho.hessian.io.{HessianInput,Hessian2Input}.readObject", com.esotericsoftware.yamlbeans.YamlReader.read], at: self, kind: deserialization}
  - {match: [com.cedarsoftware.util.io.JsonReader.jsonToJava, "org.ho.yaml.Yaml.{load,loadType}"], kind: deserialization}
  # With default typing, the document names the class. Without that call in the file, it cannot.
  - {match: com.fasterxml.jackson.databind.ObjectMapper.readValue, kind: deserialization, unless_in_file: '(?s)\A(?!.*(enableDefaultTyping|LaissezFaireSubTypeValidator))'}
propagators:
  - match:
      - "com.fasterxml.jackson.databind.ObjectMapper.{readValue,readTree,convertValue,treeToValue,valueToTree,writeValueAsString,writeValueAsBytes}"
      - "com.google.gson.Gson.{fromJson,toJson}"
      - "com.alibaba.fastjson.{JSON,JSONObject}.{parse,parseObject}"
      - "org.yaml.snakeyaml.Yaml.{load,loadAll,loadAs}"
      - com.thoughtworks.xstream.XStream.fromXML
    from: "arg[1]"
    text: true
  - {match: "*.{asText,textValue,getAsString}", from: self}
  - {match: "*.{getString,optString,getJSONObject,getJSONArray,getAsJsonObject}", from: "self[arg[1]]", when: {"arg[1]": present}}
examples:
  - |
    import com.fasterxml.jackson.databind.ObjectMapper;
    import com.thoughtworks.xstream.XStream;
    import javax.servlet.http.HttpServletRequest;
    class Imports {
      void read(HttpServletRequest request) throws Exception {
        new XStream().fromXML(request.getInputStream()); // flow: deserialization
        Job job = new ObjectMapper().readValue(request.getInputStream(), Job.class); // clean
        Runtime.getRuntime().exec(job.command); // flow: command
      }
    }
    class Job { String command; }
