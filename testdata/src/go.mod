// The go command ignores this file. It gives the cases a module root, and so settings, of their own.
module cases
