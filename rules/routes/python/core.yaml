decorators_wrap: true
