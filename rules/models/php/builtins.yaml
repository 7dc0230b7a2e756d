# Strings, arrays and checks.
language: php
sanitizers:
  - {match: [htmlspecialchars, htmlentities, strip_tags, json_encode, highlight_string], clears: [xss]}
  - {match: json_encode, clears: [header, log]}
  - match: [urlencode, rawurlencode, http_build_query]
    clears: [xss, sql, sql-unquoted, path, inclusion, ssrf, redirect, header, log, code, command, xpath, ldap]
  - match: "{md5,sha1,crc32,hash,hash_hmac,md5_file,sha1_file,hash_file,password_hash,crypt,bin2hex,base64_encode,uniqid,dechex,date,gmdate,strftime,number_format,gettype,get_class,soundex,metaphone,mime_content_type,openssl_encrypt,tempnam}"
    clears: all
  - {match: basename, clears: [path, inclusion, ssrf, redirect]}
  - {match: pathinfo, when: {"arg[2]": "PATHINFO_(EXTENSION|BASENAME|FILENAME)"}, clears: [path, inclusion]}
  - {match: escapeshellarg, clears: [command]}
  - {match: escapeshellcmd, clears: [command]}
  - {match: preg_quote, clears: [regex]}
  - {match: ldap_escape, clears: [ldap]}
  - {match: [var_export, serialize], clears: [code, deserialization]}
  - {match: filter_var, when: {"arg[2]": "VALIDATE_(INT|FLOAT|BOOL|IP|MAC)|SANITIZE_NUMBER"}, clears: all}
  - {match: filter_var, when: {"arg[2]": "SANITIZE_(STRING|SPECIAL|FULL|EMAIL|ENCODED)|VALIDATE_EMAIL"}, clears: [xss, header]}
  - {match: preg_replace, strips: "arg[1]", at: "arg[3]"}
  - {match: array_intersect_key, clears: [mass-assignment]}
  # In a template file, `$this` is the engine: Plates, Laminas or Magento.
  - {match: ["$this.{e,escape}", "{$this,$block,$escaper}.escape{Html,HtmlAttr,Js,Url}"], clears: [xss]}
  - {match: "HTMLPurifier.purify", clears: [xss]}
numbers:
  - "{intval,floatval,doubleval,boolval,abs,ceil,floor,round,intdiv,hexdec,bindec,octdec,ord,ip2long,rand,mt_rand,random_int,array_sum}"
  - "{count,sizeof,strlen,mb_strlen,strpos,stripos,strrpos,mb_strpos,strcmp,strcasecmp,strncmp,substr_count,version_compare}"
  - "{isset,empty,defined,in_array,array_key_exists,str_contains,str_starts_with,str_ends_with,hash_equals,password_verify}"
  - "{is_array,is_string,is_null,is_object,is_numeric,is_int,is_callable,fnmatch,function_exists,class_exists,method_exists}"
  - "{file_exists,is_file,is_dir,is_readable,is_writable,filesize,filemtime,getimagesize,strtotime,mktime,DateTime,DateTimeImmutable}"
normalizers: [realpath]
conversions: [stripslashes, mb_strtolower, mb_strtoupper]
propagators:
  - match: "{trim,ltrim,rtrim,strtolower,strtoupper,mb_strtolower,mb_strtoupper,ucfirst,lcfirst,ucwords,substr,mb_substr,strstr,stristr,strrchr,strrev,str_repeat,str_pad,strtok,nl2br,wordwrap,chunk_split,stripslashes,stripcslashes,urldecode,rawurldecode,base64_decode,hex2bin,str_rot13,html_entity_decode,htmlspecialchars_decode,utf8_encode,utf8_decode,mb_convert_encoding,gzinflate,gzuncompress,gzdecode,openssl_decrypt,strval,dirname,realpath,print_r,filter_var}"
    from: "arg[1]"
    text: true
  - {match: [str_replace, str_ireplace, preg_replace, preg_replace_callback], from: ["arg[2]", "arg[3]", "arg[2].return"], text: true}
  - {match: preg_replace_callback, from: "arg[3]", to: "arg[2].param[1]"}
  - {match: [implode, join, strtr, substr_replace], from: "arg[*]", text: true}
  - {match: iconv, from: "arg[3]", text: true}
  - {match: [sprintf, vsprintf], from: "arg[*]", template: "arg[1]"}
  - {match: [explode, preg_split], from: "arg[2]", to: "return[*]"}
  - {match: [str_split, str_getcsv, mb_str_split], from: "arg[1]", to: "return[*]"}
  - {match: [preg_match, preg_match_all], from: "arg[2]", to: "arg[3][*]"}
  - {match: [parse_str, mb_parse_str], from: "arg[1]", to: "arg[2][*]"}
  - {match: [json_decode, parse_url, pathinfo, get_object_vars, iterator_to_array, ArrayObject, ArrayIterator, Closure.fromCallable], from: "arg[1]"}
  - {match: [array_filter, array_unique, array_diff, array_diff_key, array_intersect_key, array_change_key_case], from: "arg[1]"}
  - {match: [array_merge, array_merge_recursive, array_replace, array_replace_recursive, min, max], from: "arg[*]"}
  - {match: [array_values, array_slice, array_splice, array_reverse, array_pad], from: "arg[1][*]", to: "return[*]"}
  - {match: [array_pop, array_shift, reset, end, current, next, prev], from: "arg[1][*]"}
  - {match: [array_keys, array_flip], from: "arg[1][key]", to: "return[*]"}
  - {match: [key, array_key_first, array_key_last], from: "arg[1][key]"}
  - {match: array_search, from: "arg[2][key]"}
  - {match: [array_flip, array_combine, array_fill_keys], from: "arg[1][*]", to: "return[key]"}
  - {match: array_combine, from: "arg[2][*]", to: "return[*]"}
  - {match: array_column, from: "arg[1][*][arg[2]]", to: "return[*]"}
  - {match: [array_push, array_unshift], from: "arg[2..]", to: "arg[1][*]"}
  - {match: array_map, from: "arg[2..][*]", to: "arg[1].param[1]"}
  - {match: array_map, from: "arg[1].return", to: "return[*]"}
  - {match: array_map, from: "arg[2][key]", to: "return[key]"}
  - {match: [array_filter, array_walk, array_walk_recursive, usort, uasort], from: "arg[1][*]", to: "arg[2].param[1]"}
  - {match: array_reduce, from: "arg[1][*]", to: "arg[2].param[2]"}
  - {match: array_reduce, from: ["arg[3]", "arg[2].return"]}
  - {match: "{Exception,RuntimeException,InvalidArgumentException,LogicException}", from: "arg[1]", to: return.message}
  - {match: "*.getMessage", from: [self.message, self.args]}
  - {match: ["*.current", "*.{pop,dequeue,top}"], from: "self[*]"}
  - {match: "*.{push,enqueue,append}", from: "arg[1]", to: "self[*]"}
  - {match: [array_intersect, constant, getenv, ini_get, setcookie,session_id,stream_context_create, settype]}
guards:
  - {match: "{is_numeric,is_int,is_integer,is_float,is_bool,ctype_digit,ctype_alnum,ctype_alpha,ctype_xdigit,ctype_lower,ctype_upper}", clears: all}
  - {match: [in_array, array_key_exists, key_exists, array_search], when: {"arg[2]": constant}, clears: all}
  - {match: preg_match, at: "arg[2]", pattern: "arg[1]"}
  - {match: filter_var, when: {"arg[2]": "VALIDATE_(INT|FLOAT|BOOL|IP|MAC)"}, clears: all}
  - {match: filter_var, when: {"arg[2]": VALIDATE_EMAIL}, clears: [header]}
  - {match: [strpos, str_contains, strstr], when: {"arg[2]": '^/?\.\./?$'}, passes: false, clears: [path, inclusion]}
  - {match: str_starts_with, after: normalized, clears: [path, inclusion]}
  - {match: [strpos, strncmp], equals: 0, after: normalized, clears: [path, inclusion]}
  - {match: is_uploaded_file, clears: [path]}
  - {match: is_string, clears: [nosql]}
examples:
  - |
    <?php
    $name = trim($_GET['name']);
    echo "Hello $name"; // flow: xss
    echo htmlspecialchars($name); // clean
    echo sprintf('%d items', $name); // clean
    echo preg_replace('/[^a-z]/', '', $name); // clean
    if (in_array($name, ['a', 'b'], true)) echo $name; // clean
    if (preg_match('/^\w+$/', $name)) echo $name; // clean
    preg_match('/(.*)@/', $name, $parts);
    echo implode(', ', $parts); // flow: xss
