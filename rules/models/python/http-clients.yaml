language: python
packages: [requests, httpx, urllib3, pycurl, httplib2]
types:
  requests.Session: ["requests.{session(),sessions.Session}", "httpx.{Client,AsyncClient}"]
sinks:
  - {match: "{requests,httpx,requests.Session}.{get,post,put,patch,delete,head,options}", at: "arg[1,url]", kind: ssrf}
  - match: ["{requests,httpx,requests.Session,urllib3,urllib3.PoolManager}.{request,stream,urlopen}", "{requests,httpx}.Request"]
    at: "arg[2,url]"
    kind: ssrf
  - {match: httplib2.Http.request, at: "arg[1,uri]", kind: ssrf}
  - {match: pycurl.Curl.setopt, at: "arg[2]", kind: ssrf, when: {"arg[1]": "\\bURL$"}}
examples:
  - |
    import requests
    target = input()
    requests.get(target)  # flow: ssrf
    requests.Session().post(f"https://{target}/hook")  # flow: ssrf
    requests.get(f"https://api.example.com/users/{target}")  # clean
    requests.get("https://api.example.com", params={"q": target})  # clean
