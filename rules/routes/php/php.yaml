files: [{file: '^(?:(?:.*/)?(?:public|public_html|www|htdocs)/)?(.*\.php)$', reads: [$_GET, $_POST, $_REQUEST, $_FILES]}]
responses: [echo, print, die, exit]
examples:
  - code:
      public/cart.php: |
        <?php
        require __DIR__ . '/../lib/gate.php';
        save($_POST['item']);
      lib/gate.php: |
        <?php
        if (!isset($_SESSION['user_id'])) { header('Location: /'); exit; }
      lib/save.php: |
        <?php function save($item) {}
    routes:
      - ANY /cart.php $_SESSION.user_id
