# A scripted engine: it sleeps for its cell's time, from the file $1/times, and delivers the least that its role must.
cell="$GATEBOOK_SUBJECT $GATEBOOK_ROLE"
sleep "$(sed -n "$(($(echo "$cell" | cksum | cut -d' ' -f1) % 1000 + 1))p" "$1/times")"
case $GATEBOOK_ROLE in
  M0) mkdir -p "ledger/evidence/$GATEBOOK_SUBJECT" && echo "$cell $$" > "ledger/evidence/$GATEBOOK_SUBJECT/$$.txt" ;;
  R2 | R3) echo "$cell" >> "ledger/ideas/$GATEBOOK_SUBJECT/idea.md" ;;
esac
fields=$(grep -E '^(kind|agent|idea|role):' "$GATEBOOK_RECORD")
{
  printf -- '---\n%s\nhandoff: { done: Slept, found: 0 things, next: Go on }\n' "$fields"
  case $GATEBOOK_ROLE in
    R1) echo "blocked: A script reads nothing" ;;
    R3) cat "$1/design" ;;
    R4 | R4-lite) cat "$1/attack" ;;
  esac
  echo ---
} > "$GATEBOOK_RECORD"
