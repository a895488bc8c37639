"""Ways to get the text of a web page, a file each. `registry` names them."""
