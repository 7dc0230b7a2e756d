language: php
packages: [yii]
sources:
  - match: ['{Yii.app,yii\web\Controller}.request.{get,post,getQueryParam,getBodyParam,getRawBody,queryParams,bodyParams}']
sinks:
  - {match: [Yii.app.db.createCommand, 'yii\db\Expression', "*.findBySql"], at: "arg[1]!", kind: sql}
  - {match: "*.{where,andWhere,orWhere}", at: "arg[1]!", kind: sql, when: {"arg[1]": "[=<>]|(?i:like)"}}
  - {match: 'yii\web\Controller.redirect', at: "arg[1]!", kind: redirect}
  - {match: Yii.app.response.sendFile, at: "arg[1]!", kind: path}
sanitizers:
  - {match: 'yii\helpers\{Html.encode,HtmlPurifier.process}', clears: [xss]}
examples:
  - |
    <?php
    use yii\helpers\Html;
    $name = Yii::$app->request->get('name');
    Yii::$app->db->createCommand("SELECT * FROM users WHERE name = '$name'"); // flow: sql
    echo Html::encode($name); // clean
