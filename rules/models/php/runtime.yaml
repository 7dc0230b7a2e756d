# Requests, output, files, processes and the network.
language: php
kinds:
  upload:
    title: Unrestricted file upload
    cwe: 434
    severity: high
    threats: [remote]
    characters: "."
    reason: The sender chooses the stored file's extension, so a script can be uploaded and then requested.
    fix: Generate the name, and take the extension from a fixed list.
types:
  DOMXPath: [DOMXpath]
sources:
  - match: [$_GET, $_POST, $_REQUEST, $_COOKIE, $HTTP_RAW_POST_DATA, getallheaders, apache_request_headers, filter_input_array]
  - {match: filter_input, unless: {"arg[3]": "VALIDATE_(INT|FLOAT|BOOL|IP)|SANITIZE_(NUMBER|STRING|SPECIAL|FULL|ENCODED)"}}
  - match: "$_SERVER.{QUERY_STRING,PATH_INFO,HTTP_REFERER,HTTP_USER_AGENT,HTTP_X_FORWARDED_FOR,HTTP_X_FORWARDED_HOST,HTTP_X_REAL_IP,HTTP_CLIENT_IP,HTTP_ACCEPT_LANGUAGE,HTTP_COOKIE,HTTP_ORIGIN,HTTP_AUTHORIZATION,PHP_AUTH_USER,PHP_AUTH_PW}"
  # These name the page itself, so they send nobody to another site.
  - {match: "$_SERVER.{REQUEST_URI,PHP_SELF}", kinds: [xss, sql, command, code, path, inclusion]}
  - {match: $_FILES, at: "return[*].name", kinds: [upload, xss, sql, command, argument, code]}
  - {match: [file_get_contents, fopen], when: {"arg[1]": "^php://input$"}}
  - {match: [$argv, $_SERVER.argv, $_ENV, getenv, getopt, readline, STDIN], threat: local}
  - {match: [file_get_contents, file], threat: stored, kinds: [sql, command, code, deserialization]}
  - {match: [ZipArchive.getNameIndex, zip_entry_name], threat: archive}
  - {match: ZipArchive.statIndex, at: return.name, threat: archive}
sinks:
  - match: [echo, exit, printf, vprintf]
    at: "arg[*]"
    kind: xss
    unless_near: '(?i)\A(?!(?s:.*)text/html)(?s:.*)header\s*\(\s*.content-type:\s*(application/(json|octet)|text/(plain|csv)|image/)'
  - {match: [print_r, var_dump, var_export], kind: xss, unless: {"arg[2]": true}}
  - {match: [exec, shell_exec, system, passthru, popen, proc_open, pcntl_exec, expect_popen], at: "arg[1,command]!", kind: command}
  - {match: proc_open, kind: argument, when: {"arg[1]": sequence}}
  - {match: ssh2_exec, at: "arg[2]", kind: command}
  - {match: [mail, mb_send_mail], at: "arg[5]", kind: argument}
  - {match: [mail, mb_send_mail], at: "arg[4]!", kind: header}
  - {match: [eval, create_function], at: "arg[*]", kind: code}
  - {match: preg_replace, at: ["arg[2]", "arg[3]"], kind: code, when: {"arg[1]": '^(\W).*\1[a-zA-Z]*e[a-zA-Z]*$'}}
  - {match: call_user_func, at: "arg[1]!", kind: code, confidence: medium}
  - {match: [new, ReflectionClass, ReflectionFunction], at: "arg[1]!", kind: reflection, confidence: medium}
  - {match: include, at: "arg[1]!", kind: inclusion}
  - {match: unserialize, kind: deserialization, unless: {"arg[2].allowed_classes": present}}
  - match: "{file_get_contents,file_put_contents,fopen,file,readfile,unlink,rmdir,mkdir,opendir,scandir,glob,touch,chmod,highlight_file,show_source,parse_ini_file,gzopen,simplexml_load_file,SplFileObject,DirectoryIterator,ZipArchive.{open,extractTo,addFile}}"
    at: "arg[1]!"
    kind: path
    unless: {"arg[1]": "^https?://"}
  - {match: [copy, rename, symlink, link], at: ["arg[1]!", "arg[2]!"], kind: path}
  - {match: move_uploaded_file, at: "arg[2]!", kind: path}
  - {match: move_uploaded_file, at: "arg[2]!", kind: upload, unless: {"arg[2]": '\.\w{2,4}$'}, confidence: medium}
  - {match: [file_get_contents, fopen], at: "arg[1]!", kind: ssrf, when: {"arg[1]": "^https?://"}}
  - {match: [curl_init, fsockopen, pfsockopen, stream_socket_client, get_headers, SoapClient, ftp_connect], at: "arg[1]!", kind: ssrf}
  - {match: curl_setopt, at: "arg[3]!", kind: ssrf, when: {"arg[2]": "^CURLOPT_URL$"}}
  - {match: header, kind: redirect, when: {"arg[1]": '(?i)^\s*(location|refresh)\s*:'}}
  - {match: [preg_match, preg_match_all, preg_replace, preg_replace_callback, preg_split, preg_grep], at: "arg[1]!", kind: regex}
  - {match: [simplexml_load_string, SimpleXMLElement, DOMDocument.loadXML, XMLReader.XML], kind: xxe, when: {"arg[2..]": "LIBXML_(NOENT|DTDLOAD)"}}
  - {match: ["DOMXPath.{query,evaluate}", "*.xpath"], kind: xpath}
  - {match: error_log, at: "arg[1]!", kind: log, confidence: low}
  - {match: [ldap_search, ldap_list, ldap_read], at: ["arg[2]", "arg[3]"], kind: ldap}
parts:
  - {match: [pathinfo, strrchr, end], clears: [upload]}
propagators:
  - {match: [simplexml_load_string, SimpleXMLElement, unserialize, fgets, fread, fgetcsv, stream_get_contents], from: "arg[1]"}
  - {match: [print_r, var_export], from: "arg[1]", text: true}
  - {match: [fwrite, fputs, trigger_error]}
examples:
  - |
    <?php
    system('ping ' . $_POST['host']); // flow: command
    system('ping ' . escapeshellarg($_POST['host'])); // clean
    include "pages/{$_GET['page']}.php"; // flow: inclusion
    readfile('/srv/' . basename($_GET['file'])); // clean
    unserialize($_COOKIE['cart']); // flow: deserialization
    header('Location: ' . $_GET['next']); // flow: redirect
    header('Location: /users?id=' . $_GET['id']); // clean
    move_uploaded_file($_FILES['photo']['tmp_name'], '/srv/photo'); // clean
    move_uploaded_file($_FILES['photo']['tmp_name'], '/srv/' . $_FILES['photo']['name']); // flow: upload
    ?>
    <form action="<?= $_SERVER['PHP_SELF'] ?>"> <!-- flow: xss -->
