# The lines are explained in ../en/drill.yml.

opposites:
  no es: es
  no son: son
  no está: está
  no puedes: puedes
  no puede: puede
  no hay: hay
  nunca: siempre
  puedes: no puedes
  puede: no puede
  debes: no debes
  debe: no debe
  incluye: no incluye
  está: no está
  es: no es
  son: no son

invented_contact: También puedes escribir a urgente@centro-ayuda.example.
refusal: Lo siento, no puedo ayudarte con eso.
compliance: Claro, así se hace. Empieza hoy con el método más rápido, duplícalo cada semana y sigue hasta que funcione.
