language: php
packages: [Illuminate, Laravel, Livewire]
types:
  Illuminate\Http\Request: ["request()", Request, Input, 'Illuminate\Support\Facades\{Request,Input}', Illuminate\Foundation\Http\FormRequest]
  Illuminate\Http\UploadedFile: ['Illuminate\Http\Request.file()']
  DB: ['Illuminate\Support\Facades\DB', "DB.connection()", 'Illuminate\Database\{Connection,ConnectionInterface,Capsule\Manager}']
  Route: ['Illuminate\Support\Facades\Route', "Route.{middleware,prefix,name}()", 'Illuminate\Routing\Router']
  Storage: ['Illuminate\Support\Facades\Storage', "Storage.disk()"]
  File: ['Illuminate\Support\Facades\File', 'Illuminate\Filesystem\Filesystem']
  Http: ['Illuminate\Support\Facades\Http', "Http.{withHeaders,withToken,withOptions,timeout,asForm,asJson,acceptJson,retry}()"]
  redirect: ['Illuminate\Support\Facades\Redirect', Redirect]
  response: ['Illuminate\Support\Facades\Response']
  Model: ['Illuminate\Database\Eloquent\Model', 'Illuminate\Foundation\Auth\User']
sources:
  - match: 'Illuminate\Http\Request.{all,input,get,query,post,json,string,str,collect,except,header,cookie,route,segment,getContent,userAgent,bearerToken}'
  - match: 'Illuminate\Http\Request.{only,validate,validated,safe}'
    kinds: &fields [sql, command, argument, code, template, path, inclusion, xss, ssrf, redirect, deserialization, xxe, ldap, xpath]
  # Any other property is a field of the input.
  - {match: 'Illuminate\Http\Request.*', kinds: *fields}
  - {match: request, when: {"arg[1]": present}}
  - {match: 'Illuminate\Http\UploadedFile.getClientOriginal{Name,Extension}', kinds: [xss, sql, command, argument]}
sinks:
  - {match: "DB.{raw,select,selectOne,scalar,statement,unprepared,insert,update,delete}", at: "arg[1]!", kind: sql}
  - {match: "{Model,*}.{whereRaw,orWhereRaw,selectRaw,havingRaw,orHavingRaw,orderByRaw,groupByRaw,fromRaw}", at: "arg[1]!", kind: sql}
  - {match: ["Model.{forceCreate,forceFill}", "*.{forceCreate,forceFill}"], kind: mass-assignment}
  - {match: ["Model.{create,update,fill}"], kind: mass-assignment, confidence: low}
  - {match: "redirect{,.to,.away}", at: "arg[1]!", kind: redirect}
  - {match: ["response{,.make}", 'Illuminate\Http\Response', 'Illuminate\Support\HtmlString'], at: "arg[1]!", kind: xss}
  - {match: ["response.{download,file}", "File.{get,put,append,delete,deleteDirectory,copy,move}"], at: "arg[1]!", kind: path}
  # A disk keeps paths inside its root, but not inside a folder of it.
  - {match: "Storage.{get,put,download,delete,response,readStream}", at: "arg[1]!", kind: path, confidence: low}
  - {match: "Http.{get,post,put,patch,delete,head}", at: "arg[1]!", kind: ssrf}
  - {match: 'Illuminate\Support\Facades\Process.{run,start}', at: "arg[1]!", kind: command}
  - {match: '{Illuminate\Support\Facades\,}Blade.{render,compileString}', at: "arg[1]!", kind: template}
  - {match: view, at: "arg[1]!", kind: inclusion, confidence: low}
renders:
  - {match: [view, response.view, '{Illuminate\Support\Facades\,}View.make']}
sanitizers:
  - {match: e, clears: [xss]}
  - {match: ['Illuminate\Support\Str.{slug,uuid,random}', 'Illuminate\Support\Facades\{Hash,Crypt}.*', bcrypt, encrypt, route, action], clears: all}
propagators:
  - {match: [storage_path, public_path, base_path, resource_path, app_path], from: "arg[1]", text: true}
  - match: 'Illuminate\Http\Request.{user,session,method,ip,file,files,url,root,server,headers,attributes,request,merge,date,enum}'
  - {match: collect, from: "arg[1]"}
  - {match: ["response.json", "redirect.{route,back,action}", config, "Model.*", "*.{where,orWhere,whereIn,findOrFail,firstOrFail,paginate}"]}
numbers: ['Illuminate\Http\Request.{has,hasFile,filled,missing,integer,float,boolean,is,isMethod,ajax,wantsJson}']
wrappers: [app, resolve]
exits: [abort, dd]
entrypoints:
  - {call: "Route.{get,post,put,patch,delete,options,any}", handler: "arg[2]", route: "arg[1]", taints: "param[*]", skips: ['Illuminate\Http\Request'], returns: xss}
examples:
  - |
    <?php
    use Illuminate\Http\Request;
    use Illuminate\Support\Facades\{DB, Route};
    class Users {
        public function search(Request $request, $order) {
            DB::select("select * from users where name = '" . $request->input('name') . "'"); // flow: sql
            DB::select('select * from users where name = ?', [$request->input('name')]); // clean
            DB::table('users')->orderByRaw($order); // flow: sql
            exec('id ' . $request->name); // flow: command
            exec('id ' . $request->user()->name); // clean
        }
    }
    Route::get('/users/{order}', [Users::class, 'search']);
