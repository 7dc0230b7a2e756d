"""Small programs, with what the engine must report written on the line."""

import pytest

from sekterm.taint.examples import mismatches

INPUT = "<?php\n$input = $_GET['text'];\n"

SYNTAX = {
    "strings": """
        $row = ['text' => $input, 'other' => 'ok'];
        echo "a $row[text]"; // flow: xss
        echo "a {$row['other']}", 'a $input'; // clean
        echo 'a', $input; // flow: xss
        $page = <<<HTML
          <p>$input</p>
          HTML;
        print $page; // flow: xss
        `ls $input`; // flow: command
        printf('%2$s of %1$d', $input, 'ok'); // clean
        echo sprintf('%d%% of %s', 1, $input); // flow: xss
    """,
    "inline HTML": """
        if ($input): ?>
          <p><?= $input ?></p> <!-- flow: xss -->
          <p><?= (int) $input ?></p>
        <?php else: $input; ?>
        <?php endif;
    """,
    "arrays": """
        [$first, ['b' => $second]] = ['ok', ['b' => $input]];
        echo $first; // clean
        echo $second; // flow: xss
        foreach (['a' => $input] as $key => $value) {
            echo $key; // clean
            echo $value; // flow: xss
        }
        echo implode(',', array_map('intval', $input)); // clean
        echo implode(',', array_map('trim', $input)); // flow: xss
    """,
    "scopes": """
        function local() { echo $input; } // clean
        function outer() { global $input; echo $input; } // flow: xss
        function table() { echo $GLOBALS['input']; } // flow: xss
        function created($text) { $list[] = $text; echo $list[0]; } // flow: xss
        function remembers($text) { static $last; echo $last; $last = $text; } // flow: xss
        created($input);
        remembers($input);
    """,
    "closures": """
        $text = 'ok';
        $copy = function () use ($text) { echo $text; }; // clean
        $reference = function () use (&$text) { echo $text; }; // flow: xss
        $text = $input;
        $copy();
        $reference();
        $arrow = fn() => $input;
        echo $arrow(); // flow: xss
    """,
    "references": """
        function fill(&$target, $text) { $target = $text; }
        $filled = '';
        fill($filled, $input);
        echo $filled; // flow: xss
        $other = 'ok';
        $alias = &$other;
        $alias = $input;
        echo $other; // flow: xss
    """,
    "callables": """
        function show($text, $other = '') { echo $text; } // flow: xss
        function skip($text, $other = '') { echo $text; } // clean
        call_user_func('show', $input);
        skip(other: $input, text: 'ok');
        $input('x'); // flow: code
        new $input(); // flow: reflection
        SYSTEM($input); // flow: command
    """,
    "variables by name": """
        function unpacks($text) {
            extract(compact('text') + ['fixed' => 'ok', 'shown' => $text]);
            echo $fixed; // clean
            echo $shown; // flow: xss
            $name = 'text';
            echo $$name; // flow: xss
        }
        unpacks($input);
    """,
    "control": """
        echo match ($input) { 'a' => 'first', default => 'other' }; // clean
        while (true) {
            switch (rand()) { default: break 2; }
            echo $input; // clean
        }
        is_numeric($input) or die('Not a number');
        echo $input; // clean
    """,
    "classes": """
        trait Shows { function show() { echo $this->text; } } // flow: xss
        class Base { function __construct(protected string $text, public string $fixed = 'ok') {} }
        class Note extends Base {
            use Shows;
            static $last;
            function __construct($text) { parent::__construct($text); self::$last = $text; }
            function __invoke() { return $this->text; }
        }
        $note = new Note($input);
        $note->show();
        echo $note->fixed; // clean
        echo $note(); // flow: xss
        echo Note::$last; // flow: xss
    """,
}

TREES = {
    "namespaces": {
        "src/Shell.php": """<?php
            namespace App\\Tools;
            class Shell { function run($text) { system($text); } } // flow: command
            function show($text) { echo $text; } // flow: xss
        """,
        "src/Other.php": """<?php
            namespace App\\Other;
            class Shell { function run($text) { system($text); } } // clean
        """,
        "index.php": """<?php
            use App\\Tools\\{Shell as Runner};
            use function App\\Tools\\show;
            (new Runner)->run($_GET['a']);
            show($_GET['a']);
        """,
    },
    "includes": {
        "pages/list.php": """<?php
            $title = $_GET['title'];
            require_once dirname(__DIR__) . '/parts/head.php';
            include ROOT . 'parts/input.php';
            echo $given; // flow: xss
        """,
        "parts/head.php": "<title><?= $title ?></title> <!-- flow: xss -->",
        "parts/input.php": "<?php $given = $_POST['given'];",
        "parts/unrelated.php": "<title><?= $title ?></title>",
    },
    "documented types": {
        "app.php": """<?php
            class Shell { function go($text) { system($text); } } // flow: command
            class Log { function go($text) { system($text); } } // clean
            /** @property Shell $shell */
            class Page {
                function __get($name) { return make($name); }
                function show() { $this->shell->go($_GET['a']); }
            }
        """
    },
}


@pytest.mark.parametrize("name", SYNTAX)
def test_syntax(name):
    assert mismatches({"app.php": INPUT + SYNTAX[name]}) == []


@pytest.mark.parametrize("name", TREES)
def test_trees(name):
    assert mismatches(TREES[name]) == []
