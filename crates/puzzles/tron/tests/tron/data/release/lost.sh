read width height
echo "no idea é" >&2
echo north
