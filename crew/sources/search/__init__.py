"""Search back ends, a file each. `registry` names them."""
