{ Right: gets C into B, throws all the water away, and reaches the goal a second time. }
program PastTheGoal;

var
  capA, capB, goal: longint;
  buffer: array[0..65535] of char;

procedure Reach;
var
  a, b, amount: longint;
begin
  a := 0;
  b := 0;
  while b <> goal do
    if a = 0 then
    begin
      a := capA;
      writeln('fill A');
    end
    else if b = capB then
    begin
      b := 0;
      writeln('empty B');
    end
    else
    begin
      amount := capB - b;
      if a < amount then
        amount := a;
      a := a - amount;
      b := b + amount;
      writeln('pour A B');
    end;
end;

begin
  SetTextBuf(output, buffer);
  while not SeekEof do
  begin
    readln(capA, capB, goal);
    Reach;
    writeln('empty A');
    writeln('empty B');
    Reach;
    writeln('success');
  end;
end.
