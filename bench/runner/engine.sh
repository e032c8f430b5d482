# A scripted engine: it sleeps for its cell's time, from the file $1, and delivers the least that its role must.
cell="$GATEBOOK_SUBJECT $GATEBOOK_ROLE"
sleep "$(sed -n "$(($(echo "$cell" | cksum | cut -d' ' -f1) % 1000 + 1))p" "$1")"
case $GATEBOOK_ROLE in
  M0) mkdir -p "ledger/evidence/$GATEBOOK_SUBJECT" && echo "$cell $$" > "ledger/evidence/$GATEBOOK_SUBJECT/$$.txt" ;;
  R2 | R3) echo "$cell" >> "ledger/ideas/$GATEBOOK_SUBJECT/idea.md" ;;
esac
filled=$(sed -e 's/^  done:/& Slept/' -e 's/^  found:/& 0 things/' -e 's/^  next:/& Go on/' "$GATEBOOK_RECORD")
echo "$filled" > "$GATEBOOK_RECORD"
