files: [{file: '^(?:(?:.*/)?(?:public|public_html|www|htdocs)/)?(.*\.php)$', reads: [$_GET, $_POST, $_REQUEST, $_FILES]}]
responses: [echo, print, die, exit]
examples:
  - code:
      public/cart.php: |
        <?php
        if (!isset($_SESSION['user_id'])) { header('Location: /'); exit; }
        save($_POST['item']);
      lib/save.php: |
        <?php function save($item) {}
    routes:
      - ANY /cart.php $_SESSION.user_id
