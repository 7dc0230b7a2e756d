packages: [Illuminate, Laravel]
optional_slash: true
registrations:
  - call: "Route.{resource,apiResource}"
    handler: "arg[2]"
    route: "arg[1]"
    actions: {index: GET /, create: GET /create, store: POST /, show: "GET /{id}", edit: "GET /{id}/edit", update: "PUT /{id}", destroy: "DELETE /{id}"}
  - {call: Route.match, handler: "arg[3]", route: "arg[2]", method: "arg[1]"}
modifiers: [{match: "*.{middleware,can}", guards: "arg[*]"}]
groups:
  - {match: Route.prefix, prefix: "arg[1]"}
  - {match: Route.middleware, guards: "arg[*]"}
  - {match: Route.name}
  - {match: "*.withRouting", scope: "arg[api]", prefix: /api}
  - {match: Route.group, scope: "arg[-1]", prefix: "arg[1].prefix", guards: "arg[1].middleware"}
carriers: [{match: "*.middleware"}]
hooks: ["<init>"]
checks: {authentication: [verified, signed]}
lookups: [find, findOrFail, destroy]
responses: [json, response]
examples:
  - code:
      routes/web.php: |
        <?php
        use App\Photos;
        use Illuminate\Support\Facades\Route;

        Route::get('/about', fn () => 'about');
        Route::middleware(['auth'])->prefix('shop')->group(function () {
            Route::post('/crop', [Photos::class, 'crop'])->middleware('can:crop');
            Route::resource('photos', Photos::class);
        });
        Route::group(['prefix' => 'staff', 'middleware' => 'admin'], function () {
            Route::put('/stock', 'Stock@update');
        });
      app/Photos.php: |
        <?php
        namespace App;

        class Photos {
            public function crop() {}
            public function destroy($id) { $this->authorize('delete'); }
        }
    routes:
      - GET /about
      - POST /shop/crop auth can:crop
      - DELETE /shop/photos/{id} auth $this.authorize
      - PUT /staff/stock admin
