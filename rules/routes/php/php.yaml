files: [{file: '^(?:(?:.*/)?(?:public|public_html|www|htdocs)/)?(.*\.php)$', reads: [$_GET, $_POST, $_REQUEST, $_FILES]}]
responses: [echo, print, die, exit]
