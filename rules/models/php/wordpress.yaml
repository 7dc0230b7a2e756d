# WordPress has no namespace to import, so this always applies.
language: php
types:
  wpdb: [$wpdb]
sources:
  - match: ["WP_REST_Request.{get_param,get_params,get_json_params,get_body,get_body_params,get_query_params,get_header}", get_query_var]
  - {match: [get_post_meta, get_user_meta, get_comment_meta], threat: stored}
sinks:
  - {match: "wpdb.{query,get_results,get_row,get_var,get_col,prepare}", at: "arg[1]!", kind: sql}
  - {match: wp_redirect, at: "arg[1]!", kind: redirect}
  - {match: ["wp_remote_{get,post,head,request}", download_url], at: "arg[1]!", kind: ssrf}
  - {match: [wp_die, _e], kind: xss}
  - {match: maybe_unserialize, kind: deserialization}
  - {match: [load_template, locate_template, get_template_part], at: "arg[1]!", kind: inclusion}
  - {match: wp_delete_file, kind: path}
  - {match: [wp_insert_user, wp_update_user], kind: mass-assignment}
sanitizers:
  - match: "{esc_html,esc_attr,esc_js,esc_textarea,esc_url,esc_url_raw,esc_xml,esc_html__,esc_attr__,wp_kses,wp_kses_post,wp_kses_data,wp_strip_all_tags,sanitize_text_field,sanitize_textarea_field,sanitize_email,sanitize_url,sanitize_user,wp_json_encode}"
    clears: [xss, header]
  - {match: "{sanitize_key,sanitize_title,sanitize_html_class,sanitize_file_name,sanitize_hex_color,sanitize_sql_orderby,wp_create_nonce}", clears: all}
  - {match: [esc_sql, wpdb._real_escape], clears: [sql]}
  - {match: wp_validate_redirect, clears: [redirect]}
  - {match: [admin_url, home_url, site_url], clears: [redirect, ssrf]}
numbers: [absint, wp_verify_nonce, current_user_can, wp_parse_id_list, checked, selected, "wpdb.{insert,update,delete,replace}"]
conversions: [wp_unslash]
propagators:
  - {match: [wp_unslash, stripslashes_deep, __, wpautop, wp_parse_args], from: "arg[1]"}
  - {match: [apply_filters, shortcode_atts], from: "arg[2]"}
  - {match: add_query_arg, from: "arg[3]", text: true}
  - {match: "{get_option,get_post,get_posts,get_post_meta,get_user_meta,get_userdata,get_user_by,get_term,get_permalink,get_the_title,get_transient,wp_insert_post,WP_Query,do_action}"}
guards:
  - {match: validate_file, passes: false, clears: [path, inclusion]}
exits: [wp_die, wp_send_json, wp_send_json_error, wp_send_json_success]
entrypoints:
  - {call: add_shortcode, handler: "arg[2]", taints: "param[1]", returns: xss}
  - {call: register_rest_route, handler: "arg[3].callback", route: "arg[2]", method: "arg[3].methods", params: [WP_REST_Request]}
examples:
  - |
    <?php
    function find_order() {
        global $wpdb;
        $id = sanitize_text_field(wp_unslash($_GET['id']));
        $wpdb->get_row("SELECT * FROM orders WHERE id = $id"); // flow: sql
        $wpdb->get_row($wpdb->prepare('SELECT * FROM orders WHERE id = %d', $id)); // clean
        echo esc_html($_GET['note']); // clean
    }
