# Version 3 has no namespace to import, so this always applies.
language: php
types:
  CI_Controller: [CI_Model, "get_instance()", 'CodeIgniter\{Controller,Model,RESTful\ResourceController}']
sources:
  - match: "CI_Controller.{input.{get,post,get_post,post_get,cookie,raw_input_stream},uri.segment,request.{getGet,getPost,getVar,getPostGet,getJSON,getCookie,getBody}}"
sinks:
  - {match: "CI_Controller.db.{query,simple_query,where,or_where,having,order_by,select}", at: "arg[1]!", kind: sql}
  - {match: CI_Controller.output.set_output, kind: xss}
sanitizers:
  - {match: "CI_Controller.db.{escape,escape_str,escape_like_str}", clears: [sql]}
  - {match: [html_escape, esc, CI_Controller.security.xss_clean], clears: [xss]}
examples:
  - |
    <?php
    class Users extends CI_Controller {
        public function find() {
            $name = $this->input->get('name');
            $this->db->query("SELECT * FROM users WHERE name = '$name'"); // flow: sql
            $this->db->where('name', $name); // clean
        }
    }
