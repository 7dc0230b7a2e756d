# XML parsers expand entities unless they are told not to, usually by other calls nearby.
language: java
packages: [javax.xml, jakarta.xml, org.xml.sax, org.dom4j, org.jdom, org.jdom2, nu.xom, org.apache.commons.digester, org.apache.commons.digester3, org.apache.xpath, org.apache.commons.jxpath]
types:
  javax.xml.parsers.DocumentBuilderFactory: ["javax.xml.parsers.DocumentBuilderFactory.{newInstance,newDefaultInstance}()"]
  javax.xml.parsers.DocumentBuilder: ["javax.xml.parsers.DocumentBuilderFactory.newDocumentBuilder()"]
  javax.xml.parsers.SAXParser: ["javax.xml.parsers.{SAXParserFactory,SAXParserFactory.newInstance()}.newSAXParser()"]
  org.xml.sax.XMLReader: ["javax.xml.parsers.SAXParser.getXMLReader()", "org.xml.sax.helpers.XMLReaderFactory.createXMLReader()"]
  javax.xml.stream.XMLInputFactory: ["javax.xml.stream.XMLInputFactory.{newInstance,newFactory}()"]
  javax.xml.transform.TransformerFactory: ["javax.xml.transform.TransformerFactory.newInstance()", javax.xml.transform.sax.SAXTransformerFactory]
  javax.xml.transform.Transformer: ["javax.xml.transform.TransformerFactory.newTransformer()"]
  javax.xml.xpath.XPath: ["javax.xml.xpath.{XPathFactory,XPathFactory.newInstance()}.newXPath()"]
sinks:
  - match: &parse
      - "{javax.xml.parsers.DocumentBuilder,javax.xml.parsers.SAXParser,org.xml.sax.XMLReader}.parse"
      - "javax.xml.stream.XMLInputFactory.{createXMLStreamReader,createXMLEventReader}"
      - "{javax.xml.validation.SchemaFactory.newSchema,javax.xml.validation.Validator.validate}"
      - "{org.dom4j.io.SAXReader.read,org.jdom.input.SAXBuilder.build,org.jdom2.input.SAXBuilder.build,nu.xom.Builder.build}"
      - "org.apache.commons.{digester,digester3}.Digester.parse"
    kind: xxe
    unless_in_file: &hardened 'disallow-doctype-decl|external-general-entities|ACCESS_EXTERNAL_DTD|SUPPORT_DTD|supportDTD|IS_SUPPORTING_EXTERNAL_ENTITIES|isSupportingExternalEntities|setEntityResolver|DISALLOW_DOCTYPE'
  # A parser that a function makes and never configures is not saved by another one in the file.
  - match: *parse
    kind: xxe
    unless_near: '(?s)\A(?!.*(Factory\s*\.new(Instance|Factory)|new SAX(Reader|Builder))\(\))|set(Feature|Property|Attribute|EntityResolver)|\w\(\w*([fF]actory|dbf|spf|[rR]eader|[bB]uilder)\)'
  - {match: javax.xml.transform.Transformer.transform, kind: xxe, unless: {"arg[1]": DOMSource}, unless_in_file: *hardened}
  - {match: "{javax,jakarta}.xml.bind.{Unmarshaller,JAXBContext.createUnmarshaller()}.unmarshal", kind: xxe, confidence: low, unless: {"arg[1]": 'XML(Stream|Event)Reader|w3c'}, unless_in_file: *hardened}
  - {match: "javax.xml.transform.TransformerFactory.{newTransformer,newTemplates}", kind: code, unless_in_file: FEATURE_SECURE_PROCESSING}
  - {match: "javax.xml.xpath.XPath.{compile,evaluate,evaluateExpression}", kind: xpath}
  - {match: ["org.dom4j.{Node,Document,Element}.{selectNodes,selectSingleNode,valueOf,createXPath}", org.dom4j.DocumentHelper.createXPath], kind: xpath}
  - {match: "org.apache.xpath.XPathAPI.{eval,selectNodeList,selectSingleNode,selectNodeIterator}", at: "arg[2]", kind: xpath}
  - {match: "org.apache.commons.jxpath.{JXPathContext,JXPathContext.newContext()}.{getValue,iterate,selectNodes,selectSingleNode}", kind: expression}
propagators:
  - match: [javax.xml.parsers.DocumentBuilder.parse, org.dom4j.io.SAXReader.read, "org.{jdom,jdom2}.input.SAXBuilder.build", "{javax,jakarta}.xml.bind.Unmarshaller.unmarshal", javax.xml.stream.XMLInputFactory.createXMLStreamReader]
    from: "arg[1]"
    text: true
  - {match: "javax.xml.xpath.XPath.evaluate", from: "arg[2]", text: true}
  - {match: [org.xml.sax.InputSource, "javax.xml.transform.{stream.StreamSource,sax.SAXSource}"], from: "arg[-1]"}
  - {match: "*.{getDocumentElement,getElementsByTagName,getChildNodes,getFirstChild,item,getAttributes,getNamedItem,getNodeValue,getTextContent}", from: self}
  - {match: "org.xml.sax.InputSource.{setCharacterStream,setByteStream}", from: "arg[1]", to: self}
examples:
  - |
    import javax.servlet.http.HttpServletRequest;
    import javax.xml.parsers.DocumentBuilderFactory;
    import javax.xml.xpath.XPathFactory;
    class Feeds {
      void read(HttpServletRequest request, Object users) throws Exception {
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(request.getInputStream()); // flow: xxe
        String query = "//user[@name='" + request.getParameter("name") + "']";
        XPathFactory.newInstance().newXPath().evaluate(query, users); // flow: xpath
      }
    }
  - |
    import javax.servlet.http.HttpServletRequest;
    import javax.xml.parsers.DocumentBuilderFactory;
    class Feeds {
      void read(HttpServletRequest request) throws Exception {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.newDocumentBuilder().parse(request.getInputStream()); // clean
      }
      void readAnother(HttpServletRequest request) throws Exception {
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(request.getInputStream()); // flow: xxe
      }
    }
