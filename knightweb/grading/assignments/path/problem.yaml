name: The Knight's Shortest Path
source: knightweb
license: permission
rights_owner: The knightweb authors
