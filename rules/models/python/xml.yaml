# lxml and the other libraries that parse XML or evaluate XPath.
language: python
packages: [lxml, libxml2, elementpath, xmltodict]
types:
  lxml.Tree: ["lxml.{etree,html,objectify}.{parse,fromstring,XML,HTML}()", "lxml.Tree.getroot()"]
sinks:
  - match: "lxml.{etree,objectify}.{parse,fromstring,XML,iterparse}"
    at: "arg[1,source,text]"
    kind: xxe
    unless_in_file: 'resolve_entities\s*=\s*(False|.internal)'
    confidence: medium
  - {match: ["lxml.Tree.{xpath,find,findall,findtext,iterfind}", "lxml.etree.{XPath,ETXPath}"], at: "arg[1,_path,path]", kind: xpath}
  - {match: "elementpath.{select,iter_select}", at: "arg[2,path]", kind: xpath}
  - {match: elementpath.Selector, at: "arg[1,path]", kind: xpath}
  - {match: "libxml2.{parseDoc,parseMemory,readDoc}", kind: xxe}
examples:
  - |
    from lxml import etree
    etree.fromstring(input())  # flow: xxe
    tree = etree.parse("staff.xml")
    tree.xpath(f"//person[@id='{input()}']")  # flow: xpath
    tree.xpath("//person[@id=$id]", id=input())  # clean
