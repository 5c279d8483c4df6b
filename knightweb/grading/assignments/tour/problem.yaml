name: A Knight's Tour
source: knightweb
license: permission
rights_owner: The knightweb authors
validation: custom
