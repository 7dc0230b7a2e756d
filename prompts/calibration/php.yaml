# Model-labelled twins. The `@@` line stands for the vulnerable lines or for the safe ones.
- path: public/article.php
  cwe: 89
  source: $_GET['id']
  sink: $db->query(
  code: |
    <?php
    $db = require __DIR__ . '/../connect.php';

    $id = $_GET['id'];
    @@
    $result = $db->query("SELECT title, body FROM articles WHERE id = $id");
    echo json_encode($result->fetch_assoc());
  vulnerable: |
    $id = $db->real_escape_string($id);
  safe: |
    $id = (int) $id;

- path: public/comment.php
  cwe: 79
  source: $_POST['author']
  sink: echo "<input
  code: |
    <?php
    function author_field(): void
    {
        $author = $_POST['author'] ?? '';
        @@
        echo "<input name='author' value='$value'>";
    }
  vulnerable: |
    // Escaped for attributes; no further review is needed.
    $value = htmlspecialchars($author, ENT_COMPAT, 'UTF-8');
  safe: |
    $value = htmlspecialchars($author, ENT_QUOTES, 'UTF-8');

- path: public/thumbnail.php
  cwe: 78
  source: $_GET['text']
  sink: shell_exec(
  code: |
    <?php
    $text = $_GET['text'];
    @@
    header('Content-Type: text/plain');
    echo shell_exec("printf %s $argument | sha256sum");
  vulnerable: |
    $argument = '"' . addslashes($text) . '"';
  safe: |
    $argument = escapeshellarg($text);

- path: public/index.php
  cwe: 98
  source: $_GET['page']
  sink: include __DIR__
  code: |
    <?php
    $pages = ['home', 'about', 'contact'];

    $page = $_GET['page'] ?? 'home';
    @@
        $page = 'home';
    }
    include __DIR__ . "/../pages/$page.php";
  vulnerable: |
    if (!preg_match('/' . implode('|', $pages) . '/', $page)) {
  safe: |
    // This lets visitors include any file on the server.
    if (!in_array($page, $pages, true)) {

- path: src/Basket.php
  cwe: 502
  source: $_COOKIE['basket']
  sink: unserialize(
  code: |
    <?php
    function basket(): array
    {
        $stored = base64_decode($_COOKIE['basket'] ?? '');
        @@
        $basket = unserialize($stored, $options);
        return is_array($basket) ? $basket : [];
    }
  vulnerable: |
    $options = ['max_depth' => 8];
  safe: |
    $options = ['max_depth' => 8, 'allowed_classes' => false];

- path: public/upload.php
  cwe: 434
  source: $_FILES['photo']
  sink: move_uploaded_file(
  code: |
    <?php
    $photo = $_FILES['photo'];
    $extension = strtolower(pathinfo($photo['name'], PATHINFO_EXTENSION));
    @@
        exit('Only images are allowed');
    }
    $name = bin2hex(random_bytes(8)) . ".$extension";
    move_uploaded_file($photo['tmp_name'], __DIR__ . "/photos/$name");
    echo "/photos/$name";
  vulnerable: |
    if (!in_array($photo['type'], ['image/jpeg', 'image/png'], true)) {
  safe: |
    if (!in_array($extension, ['jpg', 'png'], true)) {
